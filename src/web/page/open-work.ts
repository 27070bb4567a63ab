// The work that is open: one computer with its place in storage. The rest of the page
// sends it input, and draws when it says so.

import { Computer, type Input, type Request } from "binding";
import type { Program } from "./link";
import { clearMessages, tell } from "./messages";
import { Runner } from "./runner";
import { explainRefusal, keepAside, Slot, type StoredWork } from "./storage";

/** The hints then name the drawn keys and the buttons. */
export const IS_TOUCH = matchMedia("(pointer: coarse)").matches;

interface Work {
  runner: Runner;
  slot: Slot;
}

/** Short enough to read off the page and type again. */
function freshSeed(): string {
  const [drawn = 0] = crypto.getRandomValues(new Uint32Array(1));
  return String(drawn % 1_000_000_000);
}

export class OpenWork {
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

  private get opened(): Work {
    if (!this.work) {
      throw new Error("the machine is not switched on yet");
    }
    return this.work;
  }

  get computer(): Computer {
    return this.opened.runner.computer;
  }

  get name(): string {
    return this.computer.name();
  }

  /** Returns whether it has replaced the work in hand. `tap` is put in its recorder. */
  start(
    { name, text, seed = freshSeed(), speed }: Program,
    link: string,
    tap?: Uint8Array,
  ): boolean {
    const computer = new Computer(name, text, seed, IS_TOUCH);
    if (speed) {
      computer.input(performance.now(), { type: "speed", speed });
    }
    if (tap) {
      computer.addToCassette(tap);
    }
    return this.replace(computer, new Slot(link));
  }

  restore(work: StoredWork, link: string): boolean {
    return this.replace(Computer.restore(work.stored, IS_TOUCH), new Slot(link, work));
  }

  send(input: Input): void {
    this.hasChanges ||= !["release", "focus", "workbench", "commandText"].includes(input.type);
    this.opened.runner.send(input);
  }

  /** Stores the work now, changed or not. */
  keep(): void {
    this.hasChanges = true;
    this.save();
  }

  /** Stores a listing that is about to be replaced, as a piece of work of its own. */
  keepAside(oldName: string, text: string): void {
    const name = `${oldName}, before it was replaced`;
    const computer = new Computer(name, text, this.computer.seed(), IS_TOUCH);
    this.store(() => keepAside(computer.save(Date.now() - 1)));
    computer.free();
    if (this.keepsWork && !this.hasFailedToSave) {
      tell(`The listing that was replaced is under Programs, as “${name}”.`);
    }
  }

  private save(): void {
    if (this.work && this.hasChanges) {
      const { slot } = this.work;
      this.store(() => slot.write(this.computer.save(Date.now())));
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

  private replace(computer: Computer, slot: Slot): boolean {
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
    this.work = { runner, slot };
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
