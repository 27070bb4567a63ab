// The work in hand: one computer with its name and its place in storage. The rest of the page
// sends it input, and draws when it says so.

import { Computer, type Input, labelOf, type Request } from "binding";
import type { Program } from "./link";
import { clearMessages, tell } from "./messages";
import { Runner } from "./runner";
import { explainRefusal, keepAside, Slot, type StoredWork } from "./storage";

interface Work {
  runner: Runner;
  name: string;
  slot: Slot;
}

/** Short enough to read off the page and type again. */
function freshSeed(): string {
  const [drawn = 0] = crypto.getRandomValues(new Uint32Array(1));
  return String(drawn % 1_000_000_000);
}

export class Desk {
  private work: Work | undefined;
  /** Work that has only been looked at is not stored. */
  private hasChanges = false;
  private hasFailedToSave = false;
  readonly onOpen: (() => void)[] = [];
  readonly onChange: (() => void)[] = [];
  readonly onRequest: ((request: Request) => void)[] = [];

  constructor(private readonly keepsWork: boolean) {
    addEventListener("pagehide", () => this.save());
    document.addEventListener("visibilitychange", () => this.save());
    addEventListener("storage", (event) => {
      if (this.work?.slot.isTakenOver(event)) {
        this.keep();
      }
    });
  }

  private get current(): Work {
    if (!this.work) {
      throw new Error("the machine is not switched on yet");
    }
    return this.work;
  }

  get computer(): Computer {
    return this.current.runner.computer;
  }

  get name(): string {
    return this.current.name;
  }

  /** Returns whether it has replaced the work in hand. `tap` is put in its recorder. */
  start(
    { name, text, seed = freshSeed(), speed }: Program,
    link: string,
    tap?: Uint8Array,
  ): boolean {
    const computer = new Computer(text, seed);
    if (speed) {
      computer.input(performance.now(), { type: "speed", speed });
    }
    if (tap) {
      computer.addToCassette(tap);
    }
    return this.replace(computer, name, new Slot(link));
  }

  restore(work: StoredWork, link: string): boolean {
    return this.replace(
      Computer.restore(work.stored),
      labelOf(work.stored).name,
      new Slot(link, work),
    );
  }

  send(input: Input): void {
    this.hasChanges ||= input.type !== "release";
    this.current.runner.send(input);
  }

  /** Stores the work now, changed or not. */
  keep(): void {
    this.hasChanges = true;
    this.save();
  }

  /** Stores a listing that is about to be replaced, as a piece of work of its own. */
  keepAside(text: string): void {
    const computer = new Computer(text, this.computer.seed);
    const label = { name: `${this.name}, before it was replaced`, saved: Date.now() - 1 };
    this.store(() => keepAside(computer.save(label)));
    computer.free();
    if (this.keepsWork && !this.hasFailedToSave) {
      tell(`The listing that was replaced is under Programs, as “${label.name}”.`);
    }
  }

  private save(): void {
    if (this.work && this.hasChanges) {
      const { slot, name } = this.work;
      this.store(() => slot.write(this.computer.save({ name, saved: Date.now() })));
    }
  }

  private store(write: () => void): void {
    if (!this.keepsWork) {
      return;
    }
    try {
      write();
      this.hasFailedToSave = false;
    } catch (error) {
      if (!this.hasFailedToSave) {
        tell(explainRefusal(error));
      }
      this.hasFailedToSave = true;
    }
  }

  private replace(computer: Computer, name: string, slot: Slot): boolean {
    this.save();
    if (this.hasFailedToSave && !confirm(`“${this.name}” could not be stored. Leave it anyway?`)) {
      computer.free();
      return false;
    }
    clearMessages();
    this.work?.runner.stop();
    const runner = new Runner(computer, {
      changed: (isIdle) => this.changed(isIdle),
      requested: (request) => {
        for (const listener of this.onRequest) {
          listener(request);
        }
      },
    });
    this.work = { runner, name, slot };
    this.hasChanges = false;
    this.hasFailedToSave = false;
    for (const listener of this.onOpen) {
      listener();
    }
    runner.work();
    return true;
  }

  private changed(isIdle: boolean): void {
    for (const listener of this.onChange) {
      listener();
    }
    if (isIdle) {
      this.save();
      this.hasChanges &&= this.hasFailedToSave;
    }
  }
}
