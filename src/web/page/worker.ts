// Does the long jobs beside the page, with an emulator of its own.

import { explain, initSync, openFile } from "binding";
import type { Job, Progress } from "./background";

declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

function say(progress: Progress): void {
  postMessage(progress);
}

function open(file: File) {
  let percent = 0;
  return openFile({
    name: file.name,
    size: file.size,
    read: (start, end) =>
      new Uint8Array(new FileReaderSync().readAsArrayBuffer(file.slice(start, end))),
    progress: (fraction) => {
      if (fraction * 100 >= percent + 1) {
        percent = fraction * 100;
        say({ type: "progress", fraction });
      }
    },
  });
}

self.onmessage = ({ data }: MessageEvent<{ module: WebAssembly.Module; job: Job }>) => {
  const { module, job } = data;
  try {
    initSync({ module });
    say({ type: "done", result: job.type === "open" ? open(job.file) : explain(job.question) });
  } catch (error) {
    // A decoder that meets impossible values stops the emulator, which is why it runs here.
    const isRefusal = error instanceof Error && !(error instanceof WebAssembly.RuntimeError);
    say({ type: "failed", cause: isRefusal ? error.message : "it is damaged" });
  }
};
