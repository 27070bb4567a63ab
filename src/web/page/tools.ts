// Explain, renumber and shrink.

import { type ReportRequest, type Rewritten, renumber, shrink } from "binding";
import { makeReport } from "./background";
import { byId, onClick, onSubmit, setText } from "./dom";
import { causeOf } from "./messages";
import type { OpenWork } from "./open-work";
import type { ReportDialog } from "./report-dialog";

export function rulesIn(field: string): string[] {
  return field
    .split(",")
    .map((rule) => rule.trim())
    .filter(Boolean);
}

/** Without `answers`, the program is only read and not run. */
export function requestFor({ computer, name }: OpenWork, answers: string[] | null): ReportRequest {
  const [text, seed, cassette] = [computer.text(), computer.seed(), computer.recordedFiles()];
  return { name, text, seed, answers, cassette };
}

export function connectExplain(current: OpenWork, report: ReportDialog): void {
  let job = new AbortController();

  const explain = async (answers: string[] | null) => {
    job.abort();
    job = new AbortController();
    report.say(answers ? "Running…" : "Reading…");
    try {
      const question = requestFor(current, answers);
      report.show(
        await makeReport({ type: "explain", question }, job.signal),
        `${current.name}.html`,
      );
    } catch (error) {
      report.say(`It cannot be explained: ${causeOf(error)}.`);
    }
  };

  onClick("show-explain", () => {
    report.open("Explain", "explain-form", () => job.abort());
    void explain(null);
  });
  onSubmit("explain-form", () => explain(rulesIn(byId("answers", HTMLInputElement).value)));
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
    setText(byId("take-rewrite"), how === shrink ? "Take it, and restart" : "Take it");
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
