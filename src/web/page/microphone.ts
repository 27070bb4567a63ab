// The microphone's samples, in two interleaved channels. They go to the caller and nowhere else.

declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: typeof AudioWorkletProcessor): void;

/** The sound thread runs the text of this function, so it may use nothing from outside itself. */
function collectSamples(): void {
  const BATCH = 8192;
  class Collector extends AudioWorkletProcessor {
    private batch: number[] = [];

    process([input]: Float32Array[][]): boolean {
      const [left = new Float32Array(), right = left] = input ?? [];
      left.forEach((sample, index) => {
        this.batch.push(sample, right[index] ?? 0);
      });
      if (this.batch.length >= BATCH) {
        this.port.postMessage(Float32Array.from(this.batch));
        this.batch = [];
      }
      return true;
    }
  }
  registerProcessor("collector", Collector);
}

const CAUSES: Record<string, string> = {
  NotAllowedError: "the microphone was refused. Allow it for this page, and press Listen again",
  NotFoundError: "there is no microphone or line input. Plug one in, and press Listen again",
  NotReadableError: "the microphone cannot be used, perhaps because another program has it",
};

export class Microphone {
  onSamples: (samples: Float32Array) => void = () => {};
  onUnplugged: () => void = () => {};

  private wakeLock: Promise<WakeLockSentinel | undefined> | undefined;

  private constructor(
    private readonly stream: MediaStream,
    private readonly context: AudioContext,
  ) {}

  /** Throws an error that says why the microphone cannot be used. */
  static async open(): Promise<Microphone> {
    if (!navigator.mediaDevices) {
      throw new Error("a browser gives the microphone only to a page from https or from a file");
    }
    // What helps a voice would spoil two steady tones.
    const audio = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
    const stream = await navigator.mediaDevices.getUserMedia({ audio }).catch((error: Error) => {
      throw new Error(CAUSES[error.name] ?? error.message);
    });
    const microphone = new Microphone(stream, new AudioContext());
    try {
      await microphone.connect();
    } catch (error) {
      microphone.close();
      throw error;
    }
    return microphone;
  }

  get rate(): number {
    return this.context.sampleRate;
  }

  close(): void {
    this.onSamples = () => {};
    for (const track of this.stream.getTracks()) {
      track.stop();
    }
    void this.context.close();
    void this.wakeLock?.then((lock) => lock?.release());
  }

  private async connect(): Promise<void> {
    const code = encodeURIComponent(`(${collectSamples})()`);
    await this.context.audioWorklet.addModule(`data:text/javascript,${code}`);
    const collector = new AudioWorkletNode(this.context, "collector", {
      channelCount: 2,
      channelCountMode: "explicit",
    });
    collector.port.onmessage = ({ data }: MessageEvent<Float32Array>) => this.onSamples(data);
    // The collector's output is silent, but a node that leads nowhere may not be run.
    this.context
      .createMediaStreamSource(this.stream)
      .connect(collector)
      .connect(this.context.destination);
    for (const track of this.stream.getTracks()) {
      track.addEventListener("ended", () => this.onUnplugged());
    }
    // A phone whose screen goes off stops listening, and a tape may play for half an hour.
    this.wakeLock = navigator.wakeLock?.request("screen").catch(() => undefined);
    await this.context.resume();
  }
}
