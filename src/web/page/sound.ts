// BEEP, and the click of a key under a finger.

const HERTZ = 4000;
const LOUDNESS = 0.15;
/** Fading for about this many seconds avoids a click. */
const FADE = 0.002;
const VIBRATION_MS = 8;

export class Beeper {
  isMuted = false;
  private context: AudioContext | undefined;
  private tone: OscillatorNode | undefined;

  constructor() {
    // Safari lets a page make sound only if it has begun to during a touch or a key.
    for (const type of ["pointerup", "touchend", "keydown"]) {
      addEventListener(type, () => this.makeReady(), { once: true, capture: true });
    }
  }

  beep(count: number, seconds: number): void {
    this.silence();
    // Until the person has touched the page, a browser would only hold the sound back for later.
    if (this.isMuted || navigator.userActivation?.hasBeenActive === false) {
      return;
    }
    this.context ??= new AudioContext();
    const context = this.context;
    void context.resume();
    const tone = new OscillatorNode(context, { frequency: HERTZ });
    const volume = new GainNode(context, { gain: 0 });
    for (let beep = 0; beep < count; beep++) {
      const start = context.currentTime + beep * seconds;
      volume.gain.setTargetAtTime(LOUDNESS, start, FADE);
      volume.gain.setTargetAtTime(0, start + seconds / 2, FADE);
    }
    tone.connect(volume).connect(context.destination);
    tone.onended = () => {
      // A context that runs keeps the processor busy, even in silence.
      if (this.tone === tone) {
        this.tone = undefined;
        void context.suspend();
      }
    };
    tone.start();
    tone.stop(context.currentTime + count * seconds);
    this.tone = tone;
  }

  vibrate(): void {
    if (!this.isMuted && navigator.userActivation?.hasBeenActive !== false) {
      navigator.vibrate?.(VIBRATION_MS);
    }
  }

  silence(): void {
    this.tone?.stop();
  }

  private async makeReady(): Promise<void> {
    this.context ??= new AudioContext();
    await this.context.resume();
    if (!this.tone) {
      await this.context.suspend();
    }
  }
}
