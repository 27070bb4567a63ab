// A phone has room for the display and one pane. This chooses the pane that matters now, and
// whether the drawn keys are in sight. On a larger screen the styles ignore both choices.

import type { Input, View } from "binding";
import { byId, onClick } from "./dom";
import type { OpenWork } from "./open-work";

export type Pane = "step" | "listing" | "cells" | "play" | "rules" | "switches";

const UPRIGHT = matchMedia("(max-width: 599px) and (orientation: portrait)");
const SIDEWAYS = matchMedia("(max-height: 499px) and (orientation: landscape)");

/** These panes need the room that the keys would take. */
const WITHOUT_KEYS: Pane[] = ["step", "listing", "cells"];

export class Panes {
  private pane: Pane = "play";
  private areKeysShown = true;
  /** The view that was last drawn of this work. */
  private last: View | undefined;
  private wasPaused = false;
  private readonly tabs = byId("tabs").querySelectorAll<HTMLElement>("[data-pane]");

  constructor(
    current: OpenWork,
    private readonly isEmbed: boolean,
  ) {
    for (const tab of this.tabs) {
      tab.onclick = () => this.show(tab.dataset.pane as Pane);
    }
    onClick("toggle-keys", () => this.showKeys(!this.areKeysShown));
    UPRIGHT.addEventListener("change", () => this.chooseLayout());
    SIDEWAYS.addEventListener("change", () => this.chooseLayout());
    this.chooseLayout();
    current.onOpen.push(() => {
      this.last = undefined;
    });
    current.onInput.push((input) => this.follow(input));
  }

  show(pane: Pane): void {
    this.pane = pane;
    document.body.dataset.pane = pane;
    for (const tab of this.tabs) {
      tab.ariaPressed = String(tab.dataset.pane === pane);
    }
    const isAnswering = pane === "step" && this.last?.wantsKeys === true;
    this.showKeys(isAnswering || !WITHOUT_KEYS.includes(pane));
  }

  draw(view: View): void {
    const last = this.last;
    this.last = view;
    if (view.isWorkbenchOpen !== last?.isWorkbenchOpen) {
      this.chooseLayout();
      this.show(firstPane(view, !last));
    } else if (view.isPaused && !this.wasPaused && view.focus !== "editor") {
      this.show(this.pane === "cells" ? "cells" : "step");
    }
    // A board can be played without keys, so they stay away if the person has hidden them.
    const isOnBoard = Boolean(view.board) && this.pane === "play";
    if (view.wantsKeys && !last?.wantsKeys && view.focus !== "editor" && !isOnBoard) {
      this.showKeys(true);
    }
    this.wasPaused = view.isPaused;
  }

  private follow(input: Input): void {
    if (input.type === "command" && input.line === "undo") {
      // The listing stays in sight, since that is what changes.
      this.wasPaused = true;
    } else if (input.type === "command" || input.type === "pause") {
      // A step ends in a pause, even if it began in one.
      this.wasPaused = false;
      const isOnwards = input.type === "command" && input.line === "continue";
      this.show(isOnwards ? "play" : this.pane === "cells" ? "cells" : "step");
    } else if (input.type === "why") {
      this.show("step");
    } else if (input.type === "printer") {
      this.show("play");
    } else if (["press", "character", "square"].includes(input.type)) {
      if (this.pane === "rules" || this.pane === "switches") {
        this.show("play");
      }
      this.wasPaused = false;
    }
  }

  private showKeys(areShown: boolean): void {
    this.areKeysShown = areShown;
    document.body.classList.toggle("without-keys", !areShown);
    byId("toggle-keys").ariaPressed = String(areShown);
  }

  private chooseLayout(): void {
    const { classList } = document.body;
    const isAlone = this.isEmbed && !this.last?.isWorkbenchOpen;
    classList.toggle("alone", isAlone);
    classList.toggle("upright", UPRIGHT.matches && !isAlone);
    classList.toggle("sideways", SIDEWAYS.matches && !isAlone);
    classList.toggle("phone", (UPRIGHT.matches || SIDEWAYS.matches) && !isAlone);
    classList.toggle("roomy", !(UPRIGHT.matches || SIDEWAYS.matches || isAlone));
  }
}

function firstPane(view: View, isNewWork: boolean): Pane {
  if (view.isWorkbenchOpen) {
    return "step";
  }
  const hasBegun = view.screens.some(({ isAnswer }) => isAnswer);
  const hasRules = view.instructions.length > 0 && !view.board;
  return isNewWork && hasRules && !hasBegun ? "rules" : "play";
}
