// The person's keyboard and clipboard reach the machine, unless a field or a button has the focus.

import { takesKey } from "binding";
import type { Desk } from "./desk";
import { byId, onClick } from "./dom";

function isForMachine({ target }: Event): boolean {
  return !(target instanceof Element && target.closest("input, select, dialog, .cm-editor"));
}

/** Tab, Enter and the space bar also move through the page and press its buttons. */
function isForPage({ key, target, shiftKey }: KeyboardEvent): boolean {
  if (key === "Tab") {
    return shiftKey || target !== byId("machine");
  }
  const isOnControl = target instanceof Element && target.closest("button:not(.key), a") !== null;
  return isOnControl && (key === "Enter" || key === " ");
}

export function connectKeyboard(desk: Desk): void {
  onClick("skip", () => byId("speed").focus());
  document.addEventListener("keydown", (event) => {
    // AltGr, which Windows reports as Ctrl and Alt, types a character.
    const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
    if (event.defaultPrevented || isShortcut || !isForMachine(event) || isForPage(event)) {
      return;
    }
    if ([...event.key].length === 1) {
      desk.send({ type: "character", character: event.key });
    } else if (takesKey(event.key) && !event.altKey) {
      desk.send({ type: "key", name: event.key });
    } else {
      return;
    }
    event.preventDefault();
    // What is typed next belongs to the machine too, Enter included.
    byId("machine").focus({ preventScroll: true });
  });
  document.addEventListener("keyup", (event) => {
    if (event.key === "ArrowUp" && isForMachine(event)) {
      desk.send({ type: "release" });
    }
  });
  document.addEventListener("paste", (event) => {
    if (isForMachine(event)) {
      desk.send({ type: "paste", text: event.clipboardData?.getData("text/plain") ?? "" });
    }
  });
}
