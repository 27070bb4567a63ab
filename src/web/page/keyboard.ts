// Sends the person's keys and pastes to the session, and keeps the browser's focus where the
// session says that the keys go.

import { type Focus, takesKey, type View } from "binding";
import { DeadKeys } from "./dead-keys";
import { byId, onClick } from "./dom";
import type { OpenWork } from "./open-work";

const PLACES: Record<Focus, string> = {
  machine: "#machine",
  commandLine: "#command",
  editor: ".cm-content",
};

function placeOf(target: EventTarget | null): Focus | null {
  const places = Object.keys(PLACES) as Focus[];
  return places.find((place) => target instanceof Element && target.closest(PLACES[place])) ?? null;
}

function isDialogOpen(): boolean {
  return document.querySelector("dialog[open]") !== null;
}

function nameOf({ key, ctrlKey, metaKey }: KeyboardEvent): string {
  return ctrlKey || metaKey ? `Control+${key}` : key;
}

/** Whether the element that has the focus needs this key for itself. */
function isForElement(event: KeyboardEvent): boolean {
  const { key, target, shiftKey } = event;
  const name = nameOf(event);
  if (/^F\d+$/.test(name)) {
    return false;
  }
  switch (placeOf(target)) {
    case "editor":
      return !["Escape", "Control+Enter"].includes(name);
    case "commandLine": {
      const isEmpty = byId("command", HTMLInputElement).value === "";
      const keys = ["Enter", "Escape", "ArrowUp", "ArrowDown", isEmpty ? "ArrowRight" : "Tab"];
      return shiftKey || !(keys.includes(key) || name === "Control+z");
    }
    case "machine":
      return key === "Tab" && shiftKey;
    default: {
      // Tab moves through the page, and the others work its buttons and lists.
      const isOnControl = target instanceof Element && target.closest("button, a, input, select");
      const isInList = target instanceof HTMLSelectElement && key.startsWith("Arrow");
      return key === "Tab" || isInList || (Boolean(isOnControl) && ["Enter", " "].includes(key));
    }
  }
}

export class Keyboard {
  private shownPlace: Focus | undefined;
  /** While we move the focus ourselves, the session need not be told. */
  private isMovingFocus = false;
  private readonly deadKeys = new DeadKeys();

  constructor(
    private readonly current: OpenWork,
    private readonly isEmbed: boolean,
  ) {
    onClick("skip", () => byId("speed").focus());
    document.addEventListener("keydown", (event) => this.takeKey(event));
    // A browser sends its own undo and redo to the editor, wherever the keys go.
    const guardEditor = (event: InputEvent) => {
      if (event.inputType.startsWith("history") && placeOf(event.target) !== this.shownPlace) {
        event.preventDefault();
        event.stopPropagation();
      }
    };
    byId("editor").addEventListener("beforeinput", guardEditor, { capture: true });
    document.addEventListener("keyup", ({ key, target }) => {
      if (key === "ArrowUp" && placeOf(target) === "machine") {
        current.send({ type: "release" });
      }
    });
    document.addEventListener("paste", ({ target, clipboardData }) => {
      if (!isDialogOpen() && [null, "machine"].includes(placeOf(target))) {
        current.send({ type: "paste", text: clipboardData?.getData("text/plain") ?? "" });
      }
    });
    document.addEventListener("focusin", ({ target }) => {
      const place = placeOf(target);
      if (place && !this.isMovingFocus) {
        current.send({ type: "focus", place });
      }
    });
    // A button that was clicked must not keep the keys, or Enter would press it again.
    document.addEventListener("click", ({ target, detail }) => {
      const isSelecting = getSelection()?.isCollapsed === false;
      if (
        detail > 0 &&
        !placeOf(target) &&
        !isSelecting &&
        !(target instanceof HTMLSelectElement)
      ) {
        this.giveKeysBack();
      }
    });
    byId("speed").addEventListener("change", () => this.giveKeysBack());
    document.addEventListener("close", () => this.followFocus(), { capture: true });
  }

  draw({ focus }: View): void {
    document.body.dataset.focus = focus;
    const place = placeOf(document.activeElement);
    if (focus !== this.shownPlace || (place !== null && place !== focus)) {
      this.followFocus();
    }
    this.shownPlace = focus;
  }

  private giveKeysBack(): void {
    if (!isDialogOpen() && !placeOf(document.activeElement)) {
      this.current.send({ type: "focus", place: null });
      this.followFocus();
    }
  }

  private followFocus(): void {
    // A frame must not take the keys from the page round it.
    if (!this.current.isOpen || isDialogOpen() || (this.isEmbed && !document.hasFocus())) {
      return;
    }
    this.isMovingFocus = true;
    const selector = PLACES[this.current.computer.view().focus];
    document.querySelector<HTMLElement>(selector)?.focus({ preventScroll: true });
    this.isMovingFocus = false;
  }

  private type(text: string): void {
    for (const character of text) {
      this.current.send({ type: "character", character });
    }
  }

  private takeKey(event: KeyboardEvent): void {
    if (event.defaultPrevented || event.isComposing || isDialogOpen() || isForElement(event)) {
      return;
    }
    // AltGr, which Windows reports as Ctrl and Alt, types a character.
    const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
    const name = nameOf(event);
    if (event.key === "Dead") {
      this.type(this.deadKeys.press(event));
    } else if ([...event.key].length === 1 && !isShortcut) {
      this.type(this.deadKeys.combine(event.key));
    } else if (takesKey(name) && !event.altKey && !(this.isEmbed && name === "F4")) {
      this.type(this.deadKeys.finish());
      this.current.send({ type: "key", name });
    } else {
      return;
    }
    event.preventDefault();
    this.followFocus();
  }
}
