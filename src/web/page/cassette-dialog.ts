// The Tape dialog: what is on the cassette, and what has just been read or heard.

import { type CassetteRow, fileAsWav, type TapeContents, type TapeEntry } from "binding";
import { byId, choice, closeDialogs, count, make, onClick, paragraphs, setText } from "./dom";
import { tell } from "./messages";
import type { OpenWork } from "./open-work";
import type { Programs } from "./programs";
import { download, downloadWav } from "./saving";

export class CassetteDialog {
  readonly element = byId("tape", HTMLDialogElement);

  constructor(
    private readonly current: OpenWork,
    private readonly programs: Programs,
  ) {
    onClick("show-tape", () => this.show());
    onClick("save-cassette", () => {
      const { computer } = current;
      const bytes = computer.cassetteAsFile();
      computer.cassetteFitsWav()
        ? downloadWav("cassette", bytes)
        : download("cassette.tap", new Blob([new Uint8Array(bytes)]));
    });
    onClick("empty-cassette", () => this.remove("Remove every file from the cassette?"));
    current.onStorageChange.push(() => this.element.open && this.drawCassette());
  }

  show(): void {
    this.drawCassette();
    if (!this.element.open) {
      closeDialogs();
      this.element.showModal();
    }
  }

  /** Lists what has been read. `taps` go on the cassette; without them, every whole file does. */
  takeIn(heading: string, { files, notes }: TapeContents, taps?: string[]): void {
    const whole = files.flatMap(({ tap }) => tap ?? []);
    this.record(taps ?? whole);
    const damaged = files.length - whole.length;
    const outcome = [
      whole.length > 0 ? `${count(whole.length, "file")} went on the cassette.` : "",
      damaged > 0 ? `${count(damaged, "damaged file")} did not go on the cassette.` : "",
    ];
    byId("arrivals").hidden = files.length + notes.length === 0;
    setText(byId("arrivals-title"), heading);
    byId("tape-files").replaceChildren(...files.map((entry) => this.arrival(entry)));
    byId("tape-notes").replaceChildren(...paragraphs([outcome.join(" ").trim(), ...notes]));
  }

  private arrival(entry: TapeEntry): HTMLElement {
    const state = entry.damage ? `damaged ${entry.damage}` : "whole";
    return make("li", {}, this.opener(entry, `${entry.kind}, ${entry.time}; ${state}`));
  }

  private drawCassette(): void {
    const rows = this.current.computer.cassetteRows().map((row) => this.row(row));
    const none = make("li", { className: "faint" }, "Nothing yet. CSAVE and PRINT# record here.");
    byId("cassette-files").replaceChildren(...(rows.length > 0 ? rows : [none]));
    byId("save-cassette", HTMLButtonElement).disabled = rows.length === 0;
    byId("empty-cassette", HTMLButtonElement).disabled = rows.length === 0;
  }

  private record(taps: string[]): void {
    this.current.change((computer) => computer.record(taps));
  }

  /** Without `tap`, every file goes. */
  private remove(question: string, tap?: string): void {
    if (confirm(question)) {
      this.current.change((computer) => computer.removeFromCassette(tap));
    }
  }

  private row({ entry, recorded, isLatest }: CassetteRow): HTMLElement {
    const tap = entry.tap ?? "";
    const action = (label: string, onclick: () => void) =>
      make("button", { ariaLabel: `${label} ${entry.name}`, onclick }, label);
    const remove = () => this.remove(`Remove “${entry.name}” from the cassette?`, tap);
    const when = new Date(recorded).toLocaleString();
    const hidden = isLatest ? "" : ". A later file of this name is read in its place";
    const actions = make(
      "span",
      { className: "actions" },
      ...(isLatest ? [] : [action("Use", () => this.record([tap]))]),
      action("Download", () => downloadWav(entry.name || "unnamed", fileAsWav(tap))),
      action("Remove", remove),
    );
    const detail = `${entry.kind}, ${entry.size}; ${when}${hidden}`;
    return make("li", {}, this.opener(entry, detail), actions);
  }

  /** Only a program can be opened. */
  private opener({ name, text, damage }: TapeEntry, detail: string): HTMLElement {
    const open = () => {
      if (this.programs.start({ name, text: text ?? "" }) && damage) {
        tell(`“${name}” is damaged, so this is only what could be saved.`);
      }
    };
    return choice(`“${name}”`, detail, text ? open : undefined);
  }
}
