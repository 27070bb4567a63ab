// What stands round the machine: the hint, instructions, last screens, paper and switches.

import type { Speed, View } from "binding";
import { drawBoard } from "./board";
import { byId, fill, make, paragraphs, setText, withNamesKept } from "./dom";
import { layOutInstructions } from "./instructions";
import type { OpenWork } from "./open-work";
import type { Beeper } from "./sound";
import { isMuted, rememberMuted } from "./storage";

const FIRST_STEPS = [
  "RUN mode is a calculator: type 2+3*4 and ENTER.",
  "Write a program in the workbench, or on the machine in PRO mode. RUN and ENTER start it.",
];

export function connectSwitches(current: OpenWork, beeper: Beeper): void {
  const speed = byId("speed", HTMLSelectElement);
  const sound = byId("sound", HTMLInputElement);
  speed.onchange = () => current.send({ type: "speed", speed: speed.value as Speed });
  byId("printer").onchange = () => current.send({ type: "printer" });

  beeper.isMuted = isMuted();
  sound.checked = !beeper.isMuted;
  sound.onchange = () => {
    beeper.silence();
    beeper.isMuted = !sound.checked;
    rememberMuted(beeper.isMuted);
  };
  current.onOpen.push(() => beeper.silence());
  current.onInput.push((input) => input.type === "press" && beeper.vibrate());
}

export function drawPanel(current: OpenWork, view: View): void {
  setText(byId("display"), view.display);
  fill(byId("hint"), view.hint, withNamesKept);
  byId("hint").classList.toggle("beeping", view.isBeeping);
  fill(byId("shown"), view.shown, (cells) =>
    cells.map(([name, value]) =>
      make("div", {}, make("dt", {}, name), make("dd", { translate: false }, value)),
    ),
  );
  fill(byId("alerts"), { error: view.error, notices: view.notices }, ({ error, notices }) => [
    ...(error.length > 0 ? [make("pre", { translate: false }, error.join("\n"))] : []),
    ...paragraphs(notices),
  ]);

  const instructions = view.hasProgram ? view.instructions : FIRST_STEPS;
  setText(byId("title"), view.title ?? (view.hasProgram ? current.name : "First steps"));
  fill(byId("instructions"), instructions.filter(Boolean), layOutInstructions);
  fill(byId("screens"), view.screens, (rows) =>
    rows.map(({ text, isAnswer }) => make("li", { className: isAnswer ? "answer" : "" }, text)),
  );
  const before = view.screens.at(-2);
  setText(byId("screen-before"), before && !before.isAnswer ? before.text.trim() : "");
  if (view.screens.some(({ isAnswer }) => isAnswer)) {
    byId("welcome").hidden = true;
  }
  byId("printout").hidden = !view.paper;
  setText(byId("paper"), view.paper?.join("\n") ?? "");
  drawBoard(current, view.board);

  byId("speed", HTMLSelectElement).value = view.speed;
  byId("printer", HTMLInputElement).checked = Boolean(view.paper);
  setText(byId("seed"), view.seed ? `Seed ${view.seed}` : "");
}
