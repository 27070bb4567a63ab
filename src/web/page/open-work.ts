// The computer, with whatever work it has open. The rest of the page sends it input, and draws
// when it says so.

import { Computer, type Input, type Request } from "binding";
import { Runner } from "./runner";
import { SHARED_STORE, TAB_STORE } from "./storage";

/** The hints then name the drawn keys and the buttons. */
export const IS_TOUCH = matchMedia("(pointer: coarse)").matches;

export class OpenWork {
  readonly computer: Computer;
  private readonly runner: Runner;
  /** Whether any work has been opened yet. */
  isOpen = false;
  readonly onOpen: (() => void)[] = [];
  readonly onInput: ((input: Input) => void)[] = [];
  readonly onChange: (() => void)[] = [];
  readonly onStorageChange: (() => void)[] = [];
  onRequest: (request: Request) => void = () => {};

  constructor(isEmbed: boolean) {
    this.computer = new Computer(SHARED_STORE, TAB_STORE, isEmbed, IS_TOUCH);
    this.runner = new Runner(this.computer, {
      changed: () => this.isOpen && notify(this.onChange),
      requested: (request) => this.onRequest(request),
    });
    addEventListener("pagehide", () => this.computer.keep());
    document.addEventListener("visibilitychange", () => this.computer.keep());
    addEventListener("beforeunload", (event) => {
      this.computer.keep();
      if (this.computer.hasUnstoredWork() || this.computer.hasUnstoredFiles()) {
        event.preventDefault();
      }
    });
    addEventListener("storage", () => this.change((computer) => computer.followStorage()));
  }

  get name(): string {
    return this.computer.name();
  }

  send(input: Input): void {
    if (this.isOpen) {
      for (const listener of this.onInput) {
        listener(input);
      }
      this.change((computer) => computer.input(performance.now(), input));
    }
  }

  /** Does something to the computer, and then lets it work and the page follow. */
  change(deed: (computer: Computer) => void): void {
    deed(this.computer);
    this.runner.workAndDraw();
  }

  /** Opens other work, unless the person wants to stay with work that could not be stored. */
  replace(open: (computer: Computer) => void): boolean {
    this.computer.keep();
    const question = `“${this.name}” could not be stored. Leave it anyway?`;
    const mayLeave = !this.computer.hasUnstoredWork() || confirm(question);
    if (mayLeave) {
      this.change(open);
    }
    return mayLeave;
  }

  /** Plays `inputs` at once, as our own doing. */
  demonstrate(inputs: Input[]): void {
    const { speed } = this.computer.view();
    this.runner.sendAll([{ type: "speed", speed: "max" }, ...inputs, { type: "speed", speed }]);
  }
}

export function notify(listeners: (() => void)[]): void {
  for (const listener of listeners) {
    listener();
  }
}
