// Gives a computer the time, in slices short enough to leave the page alive.

import type { Computer, Input, Request } from "binding";

const SLICE_MS = 12;
/** While the machine only computes, there is little to see. */
const BUSY_DRAW_MS = 100;

export interface Listener {
  changed(): void;
  requested(request: Request): void;
}

export class Runner {
  private timer: number | undefined;
  private lastDrawn = 0;
  private isSliceQueued = false;
  // Unlike a timer of no length, a message is not held back for 4 ms.
  private readonly channel = new MessageChannel();

  constructor(
    private readonly computer: Computer,
    private readonly listener: Listener,
  ) {
    this.channel.port1.onmessage = () => {
      this.isSliceQueued = false;
      this.work();
    };
  }

  workAndDraw(): void {
    this.lastDrawn = 0;
    this.work();
  }

  /** Lets the machine finish with each before the next. None may start an endless run. */
  sendAll(inputs: Input[]): void {
    for (const input of inputs) {
      this.computer.input(performance.now(), input);
      while (this.tickForASlice() === 0) {}
    }
    this.work();
  }

  private work(): void {
    clearTimeout(this.timer);
    const wait = this.tickForASlice();
    if (wait === 0) {
      this.queueSlice();
    } else if (wait < Infinity) {
      this.timer = setTimeout(() => this.work(), Math.ceil(wait));
    }
    for (const request of this.computer.takeRequests()) {
      this.listener.requested(request);
    }
    if (wait > 0 || performance.now() - this.lastDrawn > BUSY_DRAW_MS) {
      this.lastDrawn = performance.now();
      this.listener.changed();
    }
  }

  private tickForASlice(): number {
    const deadline = performance.now() + SLICE_MS;
    for (;;) {
      const now = performance.now();
      const wait = this.computer.tick(now);
      if (wait > 0 || now > deadline) {
        return wait;
      }
    }
  }

  private queueSlice(): void {
    if (!this.isSliceQueued) {
      this.isSliceQueued = true;
      this.channel.port2.postMessage(null);
    }
  }
}
