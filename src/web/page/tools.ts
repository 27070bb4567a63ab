// Explain, renumber and shrink.

import { type Rewritten, renumber, shrink } from "binding";
import { explainListing } from "./background";
import { byId, make, onClick, onSubmit, setText } from "./dom";
import { causeOf } from "./messages";
import type { OpenWork } from "./open-work";
import { download } from "./saving";

export function connectExplain(current: OpenWork): void {
  const dialog = byId("explain", HTMLDialogElement);
  const frame = make("iframe", { title: "The report" });
  // The report's own policy forbids scripts. A sandbox would also keep Esc from us in WebKit.
  frame.onload = () => {
    frame.contentDocument?.head.append(make("base", { href: "about:srcdoc" }));
    frame.contentDocument?.addEventListener(
      "keydown",
      ({ key }) => key === "Escape" && dialog.close(),
    );
  };
  let job = new AbortController();

  const explain = async (answers: string[] | null) => {
    job.abort();
    job = new AbortController();
    setText(byId("explain-state"), answers ? "Running…" : "Reading…");
    try {
      const { computer, name } = current;
      const question = {
        name,
        text: computer.text(),
        seed: computer.seed(),
        answers,
        cassette: current.cassette.tap(),
      };
      frame.srcdoc = await explainListing(question, job.signal);
      byId("report").replaceChildren(frame);
      setText(byId("explain-state"), "");
    } catch (error) {
      setText(byId("explain-state"), `It cannot be explained: ${causeOf(error)}.`);
    }
    byId("save-report", HTMLButtonElement).disabled = !frame.isConnected;
  };

  onClick("show-explain", () => {
    frame.remove();
    dialog.showModal();
    void explain(null);
  });
  onSubmit("explain-form", () => {
    const answers = byId("answers", HTMLInputElement).value.split(",");
    void explain(answers.map((answer) => answer.trim()).filter(Boolean));
  });
  onClick("save-report", () =>
    download(`${current.name}.html`, new Blob([frame.srcdoc], { type: "text/html" })),
  );
  dialog.addEventListener("close", () => job.abort());
}

export function connectRewriting(current: OpenWork): void {
  const dialog = byId("rewrite", HTMLDialogElement);
  const number = (id: string) => byId(id, HTMLInputElement).valueAsNumber;
  let rewrite = shrink;
  let rewritten: Rewritten | undefined;

  const preview = () => {
    try {
      rewritten = rewrite(current.computer.text());
      setText(byId("rewrite-report"), rewritten.report);
    } catch (error) {
      rewritten = undefined;
      setText(byId("rewrite-report"), `It cannot be done: ${causeOf(error)}.`);
    }
    setText(byId("rewritten"), rewritten?.text ?? "");
    byId("take-rewrite", HTMLButtonElement).disabled = !rewritten;
  };
  const show = (title: string, how: (text: string) => Rewritten) => {
    rewrite = how;
    setText(byId("rewrite-title"), title);
    byId("numbering").hidden = how === shrink;
    preview();
    dialog.showModal();
  };

  onClick("show-shrink", () => show("Shrink", shrink));
  onClick("show-renumber", () =>
    show("Renumber", (text) => renumber(text, number("from"), number("increment"))),
  );
  byId("numbering").addEventListener("input", preview);
  onSubmit("rewrite-form", () => {
    if (rewritten) {
      current.send({ type: "rewritten", text: rewritten.text });
      dialog.close();
    }
  });
}
