// The work that is open: one computer with its place in storage. The rest of the page
// sends it input, and draws when it says so.

import { Computer, type Input, labelOf, type Request } from "binding";
import type { Cassette } from "./cassette";
import type { Program } from "./link";
import { clearMessages, tell } from "./messages";
import { Runner } from "./runner";
import { addWork, explainRefusal, Slot, type StoredWork } from "./storage";

/** The hints then name the drawn keys and the buttons. */
export const IS_TOUCH = matchMedia("(pointer: coarse)").matches;

/** These only look at the work. */
const LOOKING: Input["type"][] = ["release", "focus", "workbench", "commandText"];

interface Work {
  runner: Runner;
  slot: Slot;
  /** When the person last chose or changed it. The latest work opens on the next visit. */
  changedAt: number;
  /** Whether it has only been opened and looked at. */
  isUntouched: boolean;
}

/** Short enough to read off the page and type again. */
function freshSeed(): string {
  const [drawn = 0] = crypto.getRandomValues(new Uint32Array(1));
  return String(drawn % 1_000_000_000);
}

export class OpenWork {
  private work: Work | undefined;
  private needsSaving = false;
  private hasFailedToSave = false;
  readonly onOpen: (() => void)[] = [];
  readonly onInput: ((input: Input) => void)[] = [];
  readonly onChange: (() => void)[] = [];
  onRequest: (request: Request) => void = () => {};

  constructor(
    readonly cassette: Cassette,
    private readonly keepsWork: boolean,
  ) {
    addEventListener("pagehide", () => this.save());
    document.addEventListener("visibilitychange", () => this.save());
    addEventListener("beforeunload", (event) => {
      this.save();
      if (this.wouldBeLost() || cassette.hasUnstoredFiles) {
        event.preventDefault();
      }
    });
    addEventListener("storage", (event) => {
      if (this.work?.slot.isTakenOver(event) && !this.work.isUntouched) {
        this.keep();
      }
    });
    cassette.onChange.push(() => this.work?.runner.computer.setCassette(cassette.tap()));
  }

  get computer(): Computer {
    return this.opened.runner.computer;
  }

  get name(): string {
    return this.computer.name();
  }

  get key(): string | undefined {
    return this.work?.slot.key;
  }

  /** Returns whether it has replaced the work in hand. */
  start(program: Program, link: string): boolean {
    const { name, text, seed = freshSeed(), moment } = program;
    const computer = moment
      ? Computer.atMoment(name, text, moment, IS_TOUCH)
      : new Computer(name, text, seed, IS_TOUCH);
    const speed = program.speed ?? this.work?.runner.computer.view().speed;
    if (speed && !moment) {
      computer.input(performance.now(), { type: "speed", speed });
    }
    // A paused moment opens the workbench, which an embed may not have asked for.
    if (program.hasWorkbench || !this.keepsWork) {
      computer.input(performance.now(), { type: "workbench", open: program.hasWorkbench === true });
    }
    return this.replace(computer, {
      slot: new Slot(link),
      changedAt: Date.now(),
      isUntouched: true,
    });
  }

  restore(work: StoredWork, link: string): boolean {
    const { saved, isUntouched } = labelOf(work.stored);
    const computer = Computer.restore(work.stored, IS_TOUCH);
    return this.replace(computer, { slot: new Slot(link, work), changedAt: saved, isUntouched });
  }

  send(input: Input): void {
    if (!this.work) {
      return;
    }
    if (!LOOKING.includes(input.type)) {
      this.needsSaving = true;
      this.work.changedAt = Date.now();
      this.work.isUntouched &&= input.type === "speed";
    }
    for (const listener of this.onInput) {
      listener(input);
    }
    this.work.runner.send(input);
  }

  /** Plays `inputs` at once, as our own doing. The work stays untouched. */
  demonstrate(inputs: Input[]): void {
    const { speed } = this.computer.view();
    this.opened.runner.sendAll([
      { type: "speed", speed: "max" },
      ...inputs,
      { type: "speed", speed },
    ]);
  }

  asStored(): string {
    return this.computer.save(this.opened.changedAt, this.opened.isUntouched);
  }

  /** Stores the work if it has changed. */
  save(): void {
    if (this.work && this.needsSaving) {
      this.store(() => this.opened.slot.write(this.asStored()));
    }
  }

  /** Stores the work now, changed or not. */
  keep(): void {
    this.needsSaving = true;
    this.save();
  }

  markAsLatest(): void {
    this.opened.changedAt = Date.now();
    this.keep();
  }

  /** The work has been deleted, so it must not be stored again on leaving it. */
  discard(): void {
    this.needsSaving = false;
    this.hasFailedToSave = false;
    this.opened.slot.forgetInThisTab();
  }

  rename(work: StoredWork, name: string): void {
    if (work.key === this.key) {
      this.send({ type: "rename", name });
      return;
    }
    const computer = Computer.restore(work.stored, IS_TOUCH);
    computer.input(0, { type: "rename", name });
    this.store(() =>
      localStorage.setItem(work.key, computer.save(labelOf(work.stored).saved, false)),
    );
    computer.free();
  }

  private get opened(): Work {
    if (!this.work) {
      throw new Error("the machine is not switched on yet");
    }
    return this.work;
  }

  private wouldBeLost(): boolean {
    return this.hasFailedToSave && this.work?.isUntouched === false;
  }

  /** Stores a listing that is about to be replaced, as a piece of work of its own. */
  keepAside(oldName: string, text: string): void {
    const name = `${oldName}, before it was replaced`;
    const computer = new Computer(name, text, this.computer.seed(), IS_TOUCH);
    // If it ran on being opened, it might replace itself again.
    computer.input(0, { type: "pause" });
    this.store(() => addWork(computer.save(this.opened.changedAt - 1, true)));
    computer.free();
    if (this.keepsWork && !this.hasFailedToSave) {
      tell(`The listing that was replaced is under Programs, as “${name}”.`);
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
        tell(explainRefusal("Your work", error));
      }
      this.hasFailedToSave = true;
    }
  }

  private replace(computer: Computer, place: Omit<Work, "runner">): boolean {
    this.save();
    if (this.wouldBeLost() && !confirm(`“${this.name}” could not be stored. Leave it anyway?`)) {
      computer.free();
      return false;
    }
    if (this.work) {
      clearMessages();
      this.work.runner.stop();
    }
    computer.setCassette(this.cassette.tap());
    const runner = new Runner(computer, {
      changed: (isIdle) => this.changed(isIdle),
      requested: this.onRequest,
    });
    this.work = { runner, ...place };
    this.needsSaving = false;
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
      this.needsSaving &&= this.hasFailedToSave;
    }
  }
}
