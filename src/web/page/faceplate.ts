// The machine: the desktop's own pixels at the screen's density, under a button for each key.

import {
  type Frame,
  type KeyLayout,
  layoutOf,
  type PieceName,
  paintPiece,
  type View,
} from "binding";
import { byId, make } from "./dom";
import type { OpenWork } from "./open-work";

/** As in the styles. */
const UPRIGHT_PHONE = matchMedia("(max-width: 599px) and (orientation: portrait)");
const BACKDROP_DELAY_MS = 50;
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

export class Faceplate {
  private readonly glass = make("canvas", { className: "glass" });
  /** The same with its cursor lit. The styles blink it, so that no script runs meanwhile. */
  private readonly cursor = make("canvas", { className: "glass cursor" });
  private backdrops: [PieceName, HTMLCanvasElement][] = [];
  private backdropTimer: number | undefined;
  private view: View | undefined;
  private shownGlass = "";

  constructor(private readonly current: OpenWork) {
    this.layOut();
    UPRIGHT_PHONE.addEventListener("change", () => {
      this.layOut();
      this.paint();
    });
    new ResizeObserver(() => this.paint()).observe(byId("machine"));
    visualViewport?.addEventListener("resize", () => this.paint());
    this.followDensity();
  }

  draw(view: View): void {
    this.view = view;
    this.paintGlass();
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

  private layOut(): void {
    this.backdrops = [];
    const isStacked = UPRIGHT_PHONE.matches;
    byId("machine").replaceChildren(this.piece(isStacked ? "display" : "whole"));
    byId("keys").replaceChildren(...(isStacked ? [this.piece("pad"), this.piece("letters")] : []));
  }

  private piece(name: PieceName): HTMLElement {
    const { aspect, glass, keys } = layoutOf(name);
    const backdrop = make("canvas", { width: 0 });
    const piece = make("div", { className: `piece ${name}` }, backdrop);
    piece.style.aspectRatio = String(aspect);
    if (glass) {
      place(this.glass, glass);
      place(this.cursor, glass);
      piece.append(this.glass, this.cursor);
    }
    piece.append(...keys.map((key) => this.key(key)));
    this.backdrops.push([name, backdrop]);
    return piece;
  }

  private key({ index, name, reach, cap }: KeyLayout): HTMLElement {
    const shade = make("span");
    const button = make("button", { className: "key", ariaLabel: name, tabIndex: -1 }, shade);
    place(button, reach);
    place(shade, cap);
    // A finger presses as it lands. A screen reader sends only the click.
    let isByPointer = false;
    const release = () => {
      button.classList.remove("down");
      this.current.send({ type: "release" });
    };
    button.onpointerdown = (event) => {
      if (event.button === 0) {
        event.preventDefault();
        isByPointer = true;
        button.setPointerCapture(event.pointerId);
        button.classList.add("down");
        byId("machine").focus({ preventScroll: true });
        this.current.send({ type: "press", cap: index });
      }
    };
    button.onlostpointercapture = release;
    button.onclick = () => {
      if (!isByPointer) {
        this.current.send({ type: "press", cap: index });
        release();
      }
      isByPointer = false;
    };
    return button;
  }

  /** The case is slow to paint, so the glass does not wait for it, and nor does a resizing. */
  private paint(): void {
    this.paintGlass();
    clearTimeout(this.backdropTimer);
    this.backdropTimer = setTimeout(() => this.paintBackdrops(), BACKDROP_DELAY_MS);
  }

  private paintBackdrops(): void {
    for (const [name, canvas] of this.backdrops) {
      const width = pixelsAcross(canvas);
      if (width > 50 && width !== canvas.width) {
        putPixels(canvas, paintPiece(name, width), width);
      }
    }
  }

  private paintGlass(): void {
    const width = pixelsAcross(this.glass);
    const wanted = `${width} ${this.view?.glass}`;
    if (!this.view || width < 50 || wanted === this.shownGlass) {
      return;
    }
    this.shownGlass = wanted;
    putPixels(this.glass, this.current.computer.paintGlass(width, false), width);
    this.cursor.hidden = !this.view.cursorBlinks;
    if (this.view.cursorBlinks) {
      putPixels(this.cursor, this.current.computer.paintGlass(width, true), width);
    }
  }
}
