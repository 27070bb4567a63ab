// The Tape dialog: what is on the cassette, and what has just been read or heard.

import {
  cassetteAsWav,
  entryOf,
  type RecordedFile,
  type TapeContents,
  type TapeEntry,
} from "binding";
import type { Cassette } from "./cassette";
import { byId, choice, closeDialogs, count, make, onClick, paragraphs, setText } from "./dom";
import { tell } from "./messages";
import type { Programs } from "./programs";
import { downloadWav } from "./saving";

export class CassetteDialog {
  readonly element = byId("tape", HTMLDialogElement);

  constructor(
    private readonly cassette: Cassette,
    private readonly programs: Programs,
  ) {
    onClick("show-tape", () => this.show());
    onClick("save-cassette", () => downloadWav("cassette", cassetteAsWav(cassette.tap())));
    cassette.onChange.push(() => this.element.open && this.drawCassette());
  }

  show(): void {
    this.drawCassette();
    if (!this.element.open) {
      closeDialogs();
      this.element.showModal();
    }
  }

  /** Puts the whole files on the cassette, and lists the damaged ones too. */
  takeIn(heading: string, { files, notes }: TapeContents): void {
    const whole = files.flatMap(({ tap }) => tap ?? []);
    this.cassette.record(whole);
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
    const files = this.cassette.files().flatMap((file) => {
      const entry = entryOf(file.tap);
      return entry ? [{ ...file, entry }] : [];
    });
    const rows = files.map(({ entry, ...file }) => {
      const latest = files.findLast(
        (other) => other.entry.name === entry.name && other.entry.kind === entry.kind,
      );
      return this.row(file, entry, latest?.tap === file.tap);
    });
    const none = make("li", { className: "faint" }, "Nothing yet. CSAVE and PRINT# record here.");
    byId("cassette-files").replaceChildren(...(rows.length > 0 ? rows : [none]));
    byId("save-cassette", HTMLButtonElement).disabled = rows.length === 0;
  }

  private row({ tap, recorded }: RecordedFile, entry: TapeEntry, isLatest: boolean): HTMLElement {
    const action = (label: string, onclick: () => void) =>
      make("button", { ariaLabel: `${label} ${entry.name}`, onclick }, label);
    const remove = () => {
      if (confirm(`Remove “${entry.name}” from the cassette?`)) {
        this.cassette.remove(tap);
      }
    };
    const when = new Date(recorded).toLocaleString();
    const hidden = isLatest ? "" : ". A later file of this name is read in its place";
    const actions = make(
      "span",
      { className: "actions" },
      ...(isLatest ? [] : [action("Use", () => this.cassette.record([tap]))]),
      action("Download", () => downloadWav(entry.name || "unnamed", cassetteAsWav(tap))),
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
