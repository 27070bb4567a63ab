// Files that are chosen or dropped: a listing runs, and a tape offers its files.

import type { Opened, TapeEntry } from "binding";
import { readFile } from "./background";
import { byId, closeDialogs, make, onClick, paragraphs, setText } from "./dom";
import { findGame } from "./link";
import { causeOf, tell } from "./messages";
import type { OpenWork } from "./open-work";
import { choice, type Programs } from "./programs";

type Tape = Extract<Opened, { type: "tape" }>;

export class Opener {
  private readonly dialog = byId("reading", HTMLDialogElement);
  private job = new AbortController();

  constructor(
    private readonly current: OpenWork,
    private readonly programs: Programs,
  ) {
    const chooser = byId("file", HTMLInputElement);
    onClick("open", () => chooser.click());
    chooser.onchange = () => {
      void this.open(chooser.files?.[0]);
      chooser.value = "";
    };
    const takeFiles = (event: DragEvent) => {
      if (event.dataTransfer?.types.includes("Files")) {
        event.preventDefault();
        // The editor would take a dropped file for text to insert.
        event.stopPropagation();
        void this.open(event.type === "drop" ? event.dataTransfer.files[0] : undefined);
      }
    };
    addEventListener("dragover", takeFiles, { capture: true });
    addEventListener("drop", takeFiles, { capture: true });
    this.dialog.addEventListener("close", () => this.dialog.open || this.job.abort());
    current.onRequest.push((request) => {
      const game = request.type === "open" ? findGame(request.name) : undefined;
      if (game) {
        programs.start(game);
      } else if (request.type === "open" || request.type === "chooseTape") {
        chooser.click();
      }
    });
  }

  private async open(file: File | undefined): Promise<void> {
    if (!file) {
      return;
    }
    this.job.abort();
    this.job = new AbortController();
    const progress = this.showProgress(file.name);
    try {
      const opened = await readFile(file, this.job.signal, (fraction) => {
        progress.value = fraction;
      });
      progress.hidden = true;
      const name = file.name.replace(/(.)\.[^.]*$/, "$1");
      if (opened.type === "listing") {
        this.start(name, opened.text, opened.notes);
      } else {
        this.offer(file.name, opened);
      }
    } catch (error) {
      this.dialog.close();
      tell(`${file.name} cannot be opened: ${causeOf(error)}.`);
    }
  }

  private showProgress(name: string): HTMLProgressElement {
    const progress = byId("progress", HTMLProgressElement);
    progress.hidden = false;
    progress.value = 0;
    setText(byId("reading-title"), `Reading ${name}`);
    byId("tape-files").replaceChildren();
    byId("tape-notes").replaceChildren();
    closeDialogs();
    this.dialog.showModal();
    return progress;
  }

  private start(name: string, text: string, notes: string[], tap?: Uint8Array): void {
    if (this.programs.start({ name, text }, tap)) {
      this.current.keep();
      notes.forEach(tell);
    }
  }

  private offer(fileName: string, { files, tap, notes }: Tape): void {
    const bytes = new Uint8Array(tap);
    const [only] = files;
    if (only?.text && !only.damage && files.length === 1) {
      this.start(only.name || fileName, only.text, notes, bytes);
      return;
    }
    const entry = ({ name, kind, time, text, damage }: TapeEntry) => {
      const state = damage ? `; damaged ${damage}` : "";
      const warning = damage ? [`“${name}” is damaged, so this is only what could be saved.`] : [];
      const open = () => this.start(name || fileName, text ?? "", warning, bytes);
      return make(
        "li",
        {},
        choice(`“${name}”`, `${kind}, ${time}${state}`, text ? open : undefined),
      );
    };
    const insert = () => {
      this.current.computer.addToCassette(bytes);
      this.current.keep();
      this.dialog.close();
    };
    const keep = choice("Only put it in the recorder", "For CLOAD, CHAIN and INPUT#", insert);
    setText(byId("reading-title"), `The files on ${fileName}`);
    byId("tape-files").replaceChildren(...files.map(entry), make("li", {}, keep));
    byId("tape-notes").replaceChildren(...paragraphs(notes));
  }
}
