// Each piece of work has a key of its own, and no tab writes over what another has written.

import { type Label, labelOf, twins } from "binding";
import { causeOf } from "./messages";

const PREFIX = "pc1211/work/";
const TAB_KEY = "pc1211/tab";
const MUTED_KEY = "pc1211/muted";

export interface StoredWork {
  key: string;
  stored: string;
}

export interface ListedWork extends StoredWork, Label {
  /** Why it cannot be opened. */
  problem?: string;
}

/** What a reload comes back to: this tab's own copy, and the link that it began with. */
interface TabWork extends StoredWork {
  link: string;
}

function newKey(): string {
  return PREFIX + crypto.getRandomValues(new BigUint64Array(1))[0]?.toString(36);
}

/** Where storage is forbidden there are none, and the first save says so. */
export function keysWith(prefix: string): string[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}

function storedWorks(): StoredWork[] {
  return keysWith(PREFIX).map((key) => ({ key, stored: localStorage.getItem(key) ?? "" }));
}

/** Latest first. */
export function listWorks(): ListedWork[] {
  const works = storedWorks().map((work) => ({ ...work, ...describe(work.stored) }));
  return works.sort((first, second) => second.saved - first.saved);
}

function describe(stored: string): Omit<ListedWork, keyof StoredWork> {
  try {
    return labelOf(stored);
  } catch (error) {
    const label = {
      name: "unreadable",
      saved: 0,
      summary: "",
      isInProgress: false,
      isUntouched: false,
    };
    return { ...label, problem: `It ${causeOf(error)}` };
  }
}

export function deleteWork(key: string): void {
  localStorage.removeItem(key);
}

/** Deletes work that holds nothing which the open work, or later work, lacks. */
export function dropTwins(openKey: string | undefined): void {
  const isOpen = ({ key }: StoredWork) => Number(key === openKey);
  const works = listWorks().sort((first, second) => isOpen(second) - isOpen(first));
  for (const index of twins(works.map(({ stored }) => stored))) {
    deleteWork(works[index]?.key ?? "");
  }
}

/** Brings all stored work, and this tab's own copy, up to date. */
export function rewriteWorks(rewrite: (stored: string) => string): void {
  for (const { key, stored } of storedWorks()) {
    const rewritten = rewrite(stored);
    if (rewritten !== stored) {
      localStorage.setItem(key, rewritten);
    }
  }
  const own = workOfThisTab();
  const stored = own && rewrite(own.stored);
  if (stored !== own?.stored) {
    sessionStorage.setItem(TAB_KEY, JSON.stringify({ ...own, stored }));
  }
}

export function workOfThisTab(): TabWork | undefined {
  try {
    const { key, stored, link } = JSON.parse(sessionStorage.getItem(TAB_KEY) ?? "");
    return { key: String(key), stored: String(stored), link: String(link) };
  } catch {
    return undefined;
  }
}

/** What was open here before the browser went back or forward. */
export function workOfThisAddress(): StoredWork | undefined {
  const key: unknown = history.state?.key;
  return key ? listWorks().find((work) => work.key === key) : undefined;
}

/** Where one piece of work is stored. */
export class Slot {
  key: string;
  /** What the key held when we last read or wrote it. */
  private known: string | null;
  private hasWritten = false;

  /** `link` is the fragment of the address under which the work is open. */
  constructor(
    private readonly link: string,
    work?: StoredWork,
  ) {
    this.key = work?.key ?? newKey();
    this.known = work?.stored ?? null;
  }

  /** Whether another tab has gone on from what this one wrote, which is now stored nowhere. */
  isTakenOver(event: StorageEvent): boolean {
    return this.hasWritten && event.key === this.key && event.newValue !== null;
  }

  forgetInThisTab(): void {
    sessionStorage.removeItem(TAB_KEY);
  }

  /** Throws if the browser will not store it. */
  write(stored: string): void {
    try {
      if (localStorage.getItem(this.key) !== this.known) {
        this.key = newKey();
        this.known = null;
      }
      localStorage.setItem(this.key, stored);
      this.known = stored;
      this.hasWritten = true;
      if (this.link === location.hash && history.state?.key !== this.key) {
        history.replaceState({ ...history.state, key: this.key }, "");
      }
    } finally {
      // A tab has room of its own, so a reload may be safe even when the rest is full.
      const own: TabWork = { key: this.key, stored, link: this.link };
      sessionStorage.setItem(TAB_KEY, JSON.stringify(own));
    }
  }
}

/** For work that no tab has open. */
export function addWork(stored: string): void {
  localStorage.setItem(newKey(), stored);
}

export function explainRefusal(what: string, error: unknown): string {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  const cause = isFull
    ? "this browser's storage is full. Delete older work under Programs"
    : "this browser forbids the page to store anything. Allow it";
  return `${what} is not being kept: ${cause}, or download it with Save everything.`;
}

export function isMuted(): boolean {
  try {
    return localStorage.getItem(MUTED_KEY) === "true";
  } catch {
    return false;
  }
}

export function rememberMuted(muted: boolean): void {
  try {
    localStorage.setItem(MUTED_KEY, String(muted));
  } catch {
    // Storing the work tells of the same trouble.
  }
}
