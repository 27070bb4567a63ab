// Does the long jobs beside the page, with an emulator of its own.

import {
  type ChosenFile,
  compare,
  explain,
  initSync,
  OddsGame,
  type Opened,
  openFile,
} from "binding";
import type { Job, Progress } from "./background";

declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

function say(progress: Progress): void {
  postMessage(progress);
}

function read(contents: File | ArrayBuffer, start: number, end: number): Uint8Array {
  const part = contents.slice(start, end);
  return new Uint8Array(part instanceof Blob ? new FileReaderSync().readAsArrayBuffer(part) : part);
}

/** Returns nothing if this worker may not read the file. */
function open(name: string, contents: File | ArrayBuffer, encoding?: string): Opened | undefined {
  try {
    read(contents, 0, 1);
  } catch {
    return undefined;
  }
  let percent = 0;
  const file: ChosenFile = {
    name,
    size: contents instanceof Blob ? contents.size : contents.byteLength,
    read: (start, end) => read(contents, start, end),
    progress: (fraction) => {
      if (fraction * 100 >= percent + 1) {
        percent = fraction * 100;
        say({ type: "progress", fraction });
      }
    },
  };
  return openFile(file, encoding);
}

/** A worker plays the batches of one study only. */
let game: OddsGame | undefined;

function perform(job: Job): unknown {
  switch (job.type) {
    case "open":
      return open(job.name, job.contents, job.encoding);
    case "explain":
      return explain(job.question);
    case "compare":
      return compare(job.oldName, job.oldText, job.question);
    case "odds":
      game ??= new OddsGame(job.question);
      return game.play(job.batch, job.table);
  }
}

self.onmessage = ({ data }: MessageEvent<{ module: WebAssembly.Module; job: Job }>) => {
  const { module, job } = data;
  try {
    initSync({ module });
    say({ type: "done", result: perform(job) });
  } catch (error) {
    // A decoder that meets impossible values stops the emulator, which is why it runs here.
    const isRefusal = error instanceof Error && !(error instanceof WebAssembly.RuntimeError);
    say({ type: "failed", cause: isRefusal ? error.message : "it is damaged" });
  }
};
