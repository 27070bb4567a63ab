// Puts the page together.

import "./styles/base.css";
import "./styles/machine.css";
import "./styles/workbench.css";
import "./styles/dialogs.css";
import "./styles/small-screens.css";
import { startEmulator } from "./background";
import { Desk } from "./desk";
import { byId, onClick, prepareDialogs, setText } from "./dom";
import { Faceplate } from "./faceplate";
import { connectKeyboard } from "./keyboard";
import { isEmbed } from "./link";
import { causeOf, tell } from "./messages";
import { Opener } from "./opening";
import { connectSwitches, drawPanel } from "./panel";
import { Programs } from "./programs";
import { connectSaving } from "./saving";
import { connectSharing, linkToFullPage } from "./sharing";
import { connectExplain, connectRewriting } from "./tools";
import { Workbench } from "./workbench";

function connectHelp(): void {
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

  const desk = new Desk(!isAlone);
  const faceplate = new Faceplate(desk);
  const workbench = new Workbench(desk);
  const programs = new Programs(desk, workbench, isAlone);
  desk.onOpen.push(() => {
    byId("welcome").hidden = true;
    setText(byId("work-name"), desk.name);
    document.title = `${desk.name} · PC-1211`;
  });
  desk.onChange.push(() => {
    const view = desk.computer.view();
    faceplate.draw(view);
    drawPanel(desk, view);
    workbench.draw(view);
  });
  connectSwitches(desk);
  connectSaving(desk);
  prepareDialogs();

  await programs.begin();
  connectKeyboard(desk);
  if (isAlone) {
    await linkToFullPage(desk);
    return;
  }
  new Opener(desk, programs);
  connectSharing(desk);
  connectExplain(desk);
  connectRewriting(desk, workbench);
  connectHelp();
  if (history.state?.isBenchOpen) {
    workbench.show(true);
  }
  byId("machine").focus({ preventScroll: true });
}

addEventListener("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError) {
    tell(`The emulator has failed (${error.message}). Reload to go on from your stored work.`);
  }
});

main().catch((error) => tell(`The emulator cannot start in this browser: ${causeOf(error)}.`));
