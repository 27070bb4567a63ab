// Files that are chosen or dropped: a listing runs, a tape goes on the cassette, and a backup is
// added to the stored work.

import { entryOf, type Opened } from "binding";
import { readFile } from "./background";
import type { CassetteDialog } from "./cassette-dialog";
import { byId, closeDialogs, onClick, setText } from "./dom";
import { causeOf, offerChoice, tell } from "./messages";
import type { OpenWork } from "./open-work";
import type { Programs } from "./programs";

export class Opener {
  private readonly dialog = byId("reading", HTMLDialogElement);
  private job = new AbortController();

  constructor(
    private readonly current: OpenWork,
    private readonly programs: Programs,
    private readonly cassetteDialog: CassetteDialog,
  ) {
    const chooser = byId("file", HTMLInputElement);
    onClick("open", () => chooser.click());
    onClick("put-in", () => chooser.click());
    chooser.onchange = () => {
      void this.open([...(chooser.files ?? [])]);
      chooser.value = "";
    };
    const takeFiles = (event: DragEvent) => {
      if (event.dataTransfer?.types.includes("Files")) {
        event.preventDefault();
        // The editor would take a dropped file for text to insert.
        event.stopPropagation();
        void this.open(event.type === "drop" ? [...event.dataTransfer.files] : []);
      }
    };
    addEventListener("dragover", takeFiles, { capture: true });
    addEventListener("drop", takeFiles, { capture: true });
    this.dialog.addEventListener("close", () => this.dialog.open || this.job.abort());
  }

  /** `encodings` are those on offer, with the one that the person has chosen first. */
  private async open([file, ...others]: File[], encodings: string[] = []): Promise<void> {
    if (!file) {
      return;
    }
    this.job.abort();
    this.job = new AbortController();
    const isForCassette = this.cassetteDialog.element.open;
    const progress = this.showProgress(file.name);
    try {
      const opened = await readFile(file, encodings[0], this.job.signal, (fraction) => {
        progress.value = fraction;
      });
      this.dialog.close();
      this.take(file.name, opened, isForCassette);
      if (opened.type === "listing" && !isForCassette) {
        this.offerEncodings(file, [...encodings, ...opened.encodings]);
      }
    } catch (error) {
      this.dialog.close();
      tell(`${file.name} cannot be opened: ${causeOf(error)}.`);
      this.offerEncodings(file, encodings);
    }
    if (others.length > 0) {
      tell(`Only ${file.name} was read. Drop the other files one at a time.`);
    }
  }

  private offerEncodings(file: File, encodings: string[]): void {
    if (encodings.length > 0) {
      offerChoice(`The encoding is a guess. ${file.name} is read as`, encodings, (choice) => {
        void this.open([file], [choice, ...encodings.filter((other) => other !== choice)]);
      });
    }
  }

  private showProgress(name: string): HTMLProgressElement {
    const progress = byId("progress", HTMLProgressElement);
    progress.value = 0;
    setText(byId("reading-title"), `Reading ${name}`);
    closeDialogs();
    this.dialog.showModal();
    return progress;
  }

  private take(fileName: string, opened: Opened, isForCassette: boolean): void {
    if (opened.type === "backup") {
      this.current.change((computer) => computer.takeBackup(opened));
    } else if (opened.type === "tape") {
      this.cassetteDialog.takeIn(`In ${fileName}`, opened);
      this.cassetteDialog.show();
    } else if (isForCassette) {
      const entry = opened.tap && entryOf(opened.tap);
      if (!entry) {
        throw new Error("its listing has errors, so it cannot go on the cassette. Open shows them");
      }
      this.take(fileName, { type: "tape", files: [entry], notes: opened.notes }, true);
    } else {
      const name = fileName.replace(/(.)\.[^.]*$/, "$1");
      if (this.programs.start({ name, text: opened.text })) {
        opened.notes.forEach(tell);
      }
    }
  }
}
