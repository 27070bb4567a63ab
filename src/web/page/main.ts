// Puts the page together.

import "./styles/base.css";
import "./styles/machine.css";
import "./styles/workbench.css";
import "./styles/dialogs.css";
import "./styles/small-screens.css";
import { keyHelp } from "binding";
import { startEmulator } from "./background";
import { byId, make, onClick, prepareDialogs, setText } from "./dom";
import { Faceplate } from "./faceplate";
import { Keyboard } from "./keyboard";
import { isEmbed } from "./link";
import { causeOf, tell } from "./messages";
import { OpenWork } from "./open-work";
import { Opener } from "./opening";
import { connectSwitches, drawPanel } from "./panel";
import { Programs } from "./programs";
import { connectSaving } from "./saving";
import { connectSharing, linkToFullPage } from "./sharing";
import { connectExplain, connectRewriting } from "./tools";
import { Workbench } from "./workbench";

function connectHelp(): void {
  const sections = keyHelp().flatMap(({ heading, rows }) => {
    const entries = rows.flatMap(([keys, use]) => [make("dt", {}, keys), make("dd", {}, use)]);
    return [make("h3", {}, heading), make("dl", { className: "keys" }, ...entries)];
  });
  byId("key-help").replaceChildren(...sections);
  const show = () => byId("help", HTMLDialogElement).showModal();
  onClick("show-help", show);
  document.addEventListener("keydown", (event) => {
    if (event.key === "F1") {
      event.preventDefault();
      show();
    }
  });
}

async function main(): Promise<void> {
  const isAlone = isEmbed(location.hash);
  document.body.classList.toggle("embed", isAlone);
  addEventListener("hashchange", () => isEmbed(location.hash) !== isAlone && location.reload());
  await startEmulator();

  const current = new OpenWork(!isAlone);
  const faceplate = new Faceplate(current);
  const workbench = new Workbench(current);
  const programs = new Programs(current, workbench, isAlone);
  const keyboard = new Keyboard(current, isAlone);
  current.onOpen.push(() => {
    byId("welcome").hidden = true;
  });
  current.onChange.push(() => {
    const view = current.computer.view();
    setText(byId("work-name"), view.name);
    document.title = `${view.name} · PC-1211`;
    faceplate.draw(view);
    drawPanel(current, view);
    workbench.draw(view);
    keyboard.draw(view);
  });
  connectSwitches(current);
  connectSaving(current);
  prepareDialogs();

  const wasBenchOpen = history.state?.isBenchOpen;
  await programs.begin();
  if (isAlone) {
    await linkToFullPage(current);
    return;
  }
  new Opener(current, programs);
  connectSharing(current);
  connectExplain(current);
  connectRewriting(current);
  connectHelp();
  if (wasBenchOpen) {
    workbench.show(true);
  }
}

addEventListener("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError) {
    tell(`The emulator has failed (${error.message}). Reload to go on from your stored work.`);
  }
});

main().catch((error) => tell(`The emulator cannot start in this browser: ${causeOf(error)}.`));
