// Compare: the editor's listing against another piece of work, a bundled game or a file.

import { bundledGames } from "binding";
import { makeReport, readFile } from "./background";
import { byId, make, onClick, onSubmit } from "./dom";
import { causeOf } from "./messages";
import type { OpenWork } from "./open-work";
import type { ReportDialog } from "./report-dialog";
import { requestFor, rulesIn } from "./tools";

interface Other {
  name: string;
  text: string;
}

/** The listing in a file, or the first whole program on a tape. */
async function programIn(file: File, signal: AbortSignal): Promise<Other> {
  const opened = await readFile(file, undefined, signal, () => {});
  const files = opened.type === "tape" ? opened.files : [];
  const text =
    opened.type === "listing" ? opened.text : files.find((it) => it.tap && it.text)?.text;
  if (!text) {
    throw new Error("it holds no whole program");
  }
  return { name: file.name, text };
}

export function connectCompare(current: OpenWork, report: ReportDialog): void {
  const list = byId("compare-with", HTMLSelectElement);
  const chooser = byId("compare-file", HTMLInputElement);
  let others: Other[] = [];
  let job = new AbortController();

  const offer = (choices: Other[]) => {
    others = choices;
    list.replaceChildren(...others.map(({ name }) => make("option", {}, name)));
  };
  const compare = async (answers: string[] | null, file?: File) => {
    job.abort();
    job = new AbortController();
    report.clear();
    report.say(answers ? "Running…" : "Reading…");
    try {
      if (file) {
        offer([await programIn(file, job.signal), ...others]);
      }
      const { name: oldName = "", text: oldText = "" } = others[list.selectedIndex] ?? {};
      const question = requestFor(current, answers);
      const html = await makeReport({ type: "compare", oldName, oldText, question }, job.signal);
      report.show(html, `${current.name} compared.html`);
    } catch (error) {
      report.say(`They cannot be compared: ${causeOf(error)}.`);
    }
  };

  onClick("show-compare", () => {
    const works = current.computer.works().filter(({ isOpen, problem }) => !isOpen && !problem);
    const games = bundledGames().map(({ name, text }) => ({ name: `the bundled ${name}`, text }));
    const all = [...works, ...games];
    // A game that has been changed is most often compared with the game as it came.
    const isOrigin = ({ name }: Other) => Number(name === `the bundled ${current.name}`);
    offer(all.sort((first, second) => isOrigin(second) - isOrigin(first)));
    report.open("Compare", "compare-form", () => job.abort());
    void compare(null);
  });
  list.onchange = () => compare(null);
  onClick("choose-compared", () => chooser.click());
  chooser.onchange = () => {
    void compare(null, chooser.files?.[0]);
    chooser.value = "";
  };
  onSubmit("compare-form", () => compare(rulesIn(byId("compare-answers", HTMLInputElement).value)));
}
