// The browser's storage, as the emulator uses it. What is stored there is decided in Rust.

import type { TextStore } from "binding";

const MUTED_KEY = "pc1211/muted";

/** `storage` throws where the browser forbids it, which then counts as empty. */
function textStore(storage: () => Storage): TextStore {
  const attempt = <Result>(use: (storage: Storage) => Result) => {
    try {
      return use(storage());
    } catch {
      return undefined;
    }
  };
  return {
    keys: () => attempt(Object.keys) ?? [],
    read: (key) => attempt((it) => it.getItem(key)) ?? undefined,
    remove: (key) => attempt((it) => it.removeItem(key)),
    write: (key, text) => {
      try {
        storage().setItem(key, text);
        return undefined;
      } catch (error) {
        return error instanceof DOMException && error.name === "QuotaExceededError"
          ? "this browser's storage is full, so delete older work under Programs"
          : "this browser forbids the page to store anything";
      }
    },
  };
}

export const SHARED_STORE = textStore(() => localStorage);
export const TAB_STORE = textStore(() => sessionStorage);

let hasAskedToKeep = false;

/** Firefox puts this to the person, so it waits until there is work of their own to keep. */
export function askBrowserToKeepStorage(): void {
  if (!hasAskedToKeep) {
    hasAskedToKeep = true;
    navigator.storage?.persist?.().catch(() => {});
  }
}

export function isMuted(): boolean {
  return SHARED_STORE.read(MUTED_KEY) === "true";
}

export function rememberMuted(muted: boolean): void {
  SHARED_STORE.write(MUTED_KEY, String(muted));
}
