// The machine: the desktop's own pixels at the screen's density, under a button for each key.
// The styles show either the whole of it or its pieces, and only what is in sight is painted.

import { type Frame, type KeyLayout, layoutOf, type Piece, paintPiece, type View } from "binding";
import { byId, make, setText } from "./dom";
import { connectKey } from "./drawn-key";
import type { OpenWork } from "./open-work";

const BACKDROP_DELAY_MS = 50;
const MIN_PIXELS_ACROSS = 50;
const MAX_PIXELS_ACROSS = 4096;

function place(element: HTMLElement, { left, top, width, height }: Frame): void {
  const percent = (fraction: number) => `${fraction * 100}%`;
  element.style.left = percent(left);
  element.style.top = percent(top);
  element.style.width = percent(width);
  element.style.height = percent(height);
}

export function putPixels(
  canvas: HTMLCanvasElement,
  pixels: Uint8ClampedArray,
  width: number,
): void {
  const image = new ImageData(new Uint8ClampedArray(pixels), width);
  canvas.width = image.width;
  canvas.height = image.height;
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}

function pixelsAcross(element: HTMLElement): number {
  const zoom = Math.ceil(visualViewport?.scale ?? 1);
  const pixels = Math.round(element.getBoundingClientRect().width * devicePixelRatio) * zoom;
  return Math.min(pixels, MAX_PIXELS_ACROSS);
}

interface Glass {
  plain: HTMLCanvasElement;
  /** The glass with its cursor lit. The styles blink it, so that no script runs meanwhile. */
  cursor: HTMLCanvasElement;
  /** What was last painted on the glass, and how wide. */
  painted: string;
}

export class Faceplate {
  private readonly glasses: Glass[] = [];
  private readonly backdrops: [Piece, HTMLCanvasElement][] = [];
  /** For each drawn key, its index in the keyboard and its place on the template. */
  private readonly captions: [number, HTMLElement][] = [];
  private readonly sizes = new ResizeObserver(() => this.paint());
  private backdropTimer: number | undefined;
  private view: View | undefined;

  constructor(private readonly current: OpenWork) {
    byId("machine").append(this.piece("whole"), this.piece("display"));
    byId("keys").append(this.piece("pad"), this.piece("letters"));
    visualViewport?.addEventListener("resize", () => this.paint());
    this.followDensity();
  }

  draw(view: View): void {
    this.view = view;
    const template = new Map(view.template);
    for (const [index, caption] of this.captions) {
      setText(caption, template.get(index) ?? "");
    }
    this.paintGlasses();
  }

  private followDensity(): void {
    const changed = () => {
      this.paint();
      this.followDensity();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, {
      once: true,
    });
  }

  private piece(name: Piece): HTMLElement {
    const { aspect, glass, keys } = layoutOf(name);
    const backdrop = make("canvas", { width: 0 });
    const piece = make("div", { className: `piece ${name}` }, backdrop);
    piece.style.aspectRatio = String(aspect);
    if (glass) {
      const plain = make("canvas", { className: "glass" });
      const cursor = make("canvas", { className: "glass cursor" });
      place(plain, glass);
      place(cursor, glass);
      piece.append(plain, cursor);
      this.glasses.push({ plain, cursor, painted: "" });
    }
    piece.append(...keys.map((key) => this.key(key)));
    this.backdrops.push([name, backdrop]);
    this.sizes.observe(piece);
    return piece;
  }

  private key({ index, name, reach, cap }: KeyLayout): HTMLElement {
    const shade = make("span");
    const button = make("button", { className: "key", ariaLabel: name, tabIndex: -1 }, shade);
    const caption = make("small");
    button.append(caption);
    this.captions.push([index, caption]);
    place(button, reach);
    place(shade, cap);
    const press = () => {
      byId("machine").focus({ preventScroll: true });
      this.current.send({ type: "press", cap: index });
    };
    connectKey(button, press, () => this.current.send({ type: "release" }));
    return button;
  }

  /** The case is slow to paint, so the glass does not wait for it, and nor does a resizing. */
  private paint(): void {
    this.paintGlasses();
    clearTimeout(this.backdropTimer);
    this.backdropTimer = setTimeout(() => this.paintBackdrops(), BACKDROP_DELAY_MS);
  }

  private paintBackdrops(): void {
    for (const [name, canvas] of this.backdrops) {
      const width = pixelsAcross(canvas);
      if (width >= MIN_PIXELS_ACROSS && width !== canvas.width) {
        putPixels(canvas, paintPiece(name, width), width);
      }
    }
  }

  private paintGlasses(): void {
    for (const glass of this.glasses) {
      const width = pixelsAcross(glass.plain);
      const wanted = `${width} ${this.view?.glass}`;
      if (!this.view || width < MIN_PIXELS_ACROSS || wanted === glass.painted) {
        continue;
      }
      glass.painted = wanted;
      putPixels(glass.plain, this.current.computer.paintGlass(width, false), width);
      glass.cursor.hidden = !this.view.cursorBlinks;
      if (this.view.cursorBlinks) {
        putPixels(glass.cursor, this.current.computer.paintGlass(width, true), width);
      }
    }
  }
}
