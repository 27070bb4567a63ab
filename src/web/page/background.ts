// Starts the emulator, and hands long jobs to a worker so that the page stays alive.

import init, { type OddsRequest, type Opened, type ReportRequest, useFont } from "binding";
import { fromBase64, unzipping } from "./packing";
import EmulatorWorker from "./worker?worker&inline";

/** The build puts these here in base64, and the first in gzip too. */
declare const PACKED_WASM: string;
declare const FONT: string;

export type Job =
  | { type: "open"; name: string; contents: File | ArrayBuffer; encoding: string | undefined }
  | { type: "explain"; question: ReportRequest }
  | { type: "compare"; oldName: string; oldText: string; question: ReportRequest }
  | { type: "odds"; question: OddsRequest; batch: Uint8Array; table: Uint8Array };

export type Progress =
  | { type: "progress"; fraction: number }
  | { type: "done"; result: unknown }
  | { type: "failed"; cause: string };

let module: WebAssembly.Module | undefined;

export async function startEmulator(): Promise<void> {
  const headers = { "Content-Type": "application/wasm" };
  const code = new Response(unzipping(fromBase64(PACKED_WASM)), { headers });
  module = await WebAssembly.compileStreaming(code);
  await init({ module_or_path: module });
  useFont(fromBase64(FONT));
}

/** A worker, which does one job at a time. */
export class Helper {
  private readonly worker = new EmulatorWorker();

  /** Never settles if the helper is dismissed first. */
  perform<Result>(job: Job, onProgress?: (fraction: number) => void): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.worker.onerror = () =>
        reject(new Error("this browser does not let the page start a worker"));
      this.worker.onmessage = ({ data }: MessageEvent<Progress>) => {
        if (data.type === "progress") {
          onProgress?.(data.fraction);
        } else if (data.type === "done") {
          resolve(data.result as Result);
        } else {
          reject(new Error(data.cause));
        }
      };
      this.worker.postMessage({ module, job });
    });
  }

  dismiss(): void {
    this.worker.terminate();
  }
}

/** A job that `signal` has cancelled never settles. */
function perform<Result>(job: Job, signal: AbortSignal, onProgress?: (fraction: number) => void) {
  const helper = new Helper();
  signal.addEventListener("abort", () => helper.dismiss());
  return helper.perform<Result>(job, onProgress).finally(() => helper.dismiss());
}

export async function readFile(
  file: File,
  encoding: string | undefined,
  signal: AbortSignal,
  onProgress: (fraction: number) => void,
): Promise<Opened> {
  const read = <Result>(contents: File | ArrayBuffer) =>
    perform<Result>({ type: "open", name: file.name, contents, encoding }, signal, onProgress);
  // In WebKit, the worker of a page that was opened from disk may read no file.
  return (await read<Opened | undefined>(file)) ?? read<Opened>(await file.arrayBuffer());
}

/** For a job whose result is a report, as a page of HTML. */
export function makeReport(job: Job, signal: AbortSignal): Promise<string> {
  return perform<string>(job, signal);
}
