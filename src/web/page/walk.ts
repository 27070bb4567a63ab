// A guided walk through a game, in the real workbench. All that it knows of the game is data.

import type { Input } from "binding";
import walk from "../../../programs/one-card.walk.json";
import { byId, closeDialogs, make, onClick, setText } from "./dom";
import { findGame } from "./link";
import type { OpenWork } from "./open-work";
import type { Panes } from "./panes";

interface WalkPage {
  /** For the debugger. */
  commands: string[];
  /** For an INPUT that the commands come to. */
  answer?: string;
  /** What stands in backquotes is BASIC. */
  text: string;
}

const PAGES: WalkPage[] = walk.pages;

function inputsFor({ commands, answer }: WalkPage): Input[] {
  const inputs = commands.map((line): Input => ({ type: "command", line }));
  return answer === undefined ? inputs : [...inputs, { type: "paste", text: `${answer}\n` }];
}

function hide(): void {
  byId("walk").hidden = true;
  document.body.classList.remove("walking");
}

export function connectWalk(current: OpenWork, panes: Panes): void {
  let shown = 0;
  const leave = () => {
    hide();
    current.change((computer) => computer.leaveWalk());
  };

  // Each page plays from the start, so its words are true whatever the person has tried meanwhile.
  const show = (index: number) => {
    const [page, game] = [PAGES[index], findGame(walk.game)];
    if (!page || !game) {
      leave();
      return;
    }
    closeDialogs();
    current.change((computer) => computer.walk({ ...game, seed: walk.seed, hasWorkbench: true }));
    shown = index;
    current.demonstrate(PAGES.slice(0, index + 1).flatMap(inputsFor));
    const parts = page.text.split("`");
    const words = parts.map((part, at) =>
      at % 2 ? make("code", { translate: false }, part) : part,
    );
    byId("walk-text").replaceChildren(...words);
    setText(byId("walk-place"), `${index + 1} of ${PAGES.length}`);
    setText(byId("walk-next"), index + 1 < PAGES.length ? "Next" : "Finish");
    byId("walk-previous", HTMLButtonElement).disabled = index === 0;
    byId("walk").hidden = false;
    document.body.classList.add("walking");
    panes.show("step");
  };

  current.onOpen.push(hide);
  current.onChange.push(() => {
    if (!byId("walk").hidden && !current.computer.view().isWorkbenchOpen) {
      leave();
    }
  });
  // The button is in a template, of which there are several copies.
  document.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest(".start-walk")) {
      show(0);
    }
  });
  onClick("walk-next", () => show(shown + 1));
  onClick("walk-previous", () => show(shown - 1));
  onClick("walk-leave", leave);
}
