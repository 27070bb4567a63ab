// The one cassette that every program and tab shares. Each file has a storage key of its own, so
// two tabs can record at once.

import { type RecordedFile, separateCassette } from "binding";
import { tell } from "./messages";
import { explainRefusal, keysWith } from "./storage";

const PREFIX = "pc1211/tape/";

export class Cassette {
  /** An embed's files, and any that the browser has refused to store, each with its time. */
  private readonly unstored = new Map<string, number>();
  readonly onChange: (() => void)[] = [];

  constructor(private readonly isStored: boolean) {
    addEventListener("storage", ({ key }) => {
      if (key === null || key.startsWith(PREFIX)) {
        this.changed();
      }
    });
  }

  get hasUnstoredFiles(): boolean {
    return this.isStored && this.unstored.size > 0;
  }

  /** Oldest first. */
  files(): RecordedFile[] {
    const stored = (this.isStored ? keysWith(PREFIX) : []).map(
      (key) => [key.slice(PREFIX.length), Number(localStorage.getItem(key))] as const,
    );
    const files = [...new Map([...stored, ...this.unstored])];
    return files
      .map(([tap, recorded]) => ({ tap, recorded }))
      .sort((first, second) => first.recorded - second.recorded);
  }

  /** As one `.tap` file, in hexadecimal. */
  tap(): string {
    return this.files()
      .map(({ tap }) => tap)
      .join("");
  }

  /** Puts the files at the end. One that is there already only moves. */
  record(taps: string[]): void {
    const start = Math.max(Date.now(), (this.files().at(-1)?.recorded ?? 0) + 1);
    this.store(taps.map((tap, index) => ({ tap, recorded: start + index })));
  }

  /** Adds the files that are missing, each at its own time. Returns how many those were. */
  merge(files: RecordedFile[]): number {
    const present = new Set(this.files().map(({ tap }) => tap));
    const missing = files.filter(({ tap }) => !present.has(tap));
    this.store(missing);
    return missing.length;
  }

  /** Work of an earlier release has a cassette of its own. Returns the work without it. */
  takeFilesFrom(stored: string): string {
    const separated = separateCassette(stored);
    if (!separated) {
      return stored;
    }
    this.merge(separated.files);
    const areAllStored = separated.files.every(({ tap }) => !this.unstored.has(tap));
    return areAllStored ? separated.work : stored;
  }

  remove(tap: string): void {
    this.unstored.delete(tap);
    if (this.isStored && keysWith(PREFIX + tap).length > 0) {
      localStorage.removeItem(PREFIX + tap);
    }
    this.changed();
  }

  private store(files: RecordedFile[]): void {
    for (const { tap, recorded } of files) {
      this.unstored.set(tap, recorded);
    }
    try {
      for (const [tap, recorded] of this.isStored ? this.unstored : []) {
        localStorage.setItem(PREFIX + tap, String(recorded));
        this.unstored.delete(tap);
      }
    } catch (error) {
      tell(explainRefusal("The cassette", error));
    }
    this.changed();
  }

  private changed(): void {
    for (const listener of this.onChange) {
      listener();
    }
  }
}
