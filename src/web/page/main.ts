// Puts the page together.

import "./styles/base.css";
import "./styles/machine.css";
import "./styles/workbench.css";
import "./styles/cells.css";
import "./styles/dialogs.css";
import "./styles/lessons.css";
import "./styles/roomy.css";
import "./styles/phone.css";
import "./styles/phone-positions.css";
import "./styles/embed.css";
import { startEmulator } from "./background";
import { CassetteDialog } from "./cassette-dialog";
import { connectCompare } from "./compare";
import { byId, prepareDialogs, setText } from "./dom";
import { Faceplate } from "./faceplate";
import { connectHelp } from "./help";
import { Keyboard } from "./keyboard";
import { isEmbed } from "./link";
import { connectListening } from "./listen";
import { causeOf, connectMessages, tell } from "./messages";
import { connectOdds } from "./odds";
import { OpenWork } from "./open-work";
import { Opener } from "./opening";
import { connectSwitches, drawPanel } from "./panel";
import { Panes } from "./panes";
import { Programs } from "./programs";
import { ReportDialog } from "./report-dialog";
import { connectRequests } from "./requests";
import { connectSaving } from "./saving";
import { connectSharing, linkToFullPage } from "./sharing";
import { Beeper } from "./sound";
import { connectExplain, connectRewriting } from "./tools";
import { connectWalk } from "./walk";
import { Workbench } from "./workbench";

async function main(): Promise<void> {
  await startEmulator();
  const isEmbedded = isEmbed(location.hash);
  document.body.classList.toggle("embed", isEmbedded);
  addEventListener("hashchange", () => isEmbed(location.hash) !== isEmbedded && location.reload());

  const current = new OpenWork(isEmbedded);
  const panes = new Panes(current, isEmbedded);
  const faceplate = new Faceplate(current);
  const workbench = new Workbench(current, panes);
  const programs = new Programs(current, workbench, isEmbedded);
  const keyboard = new Keyboard(current, isEmbedded);
  current.onOpen.push(() => document.body.classList.add("has-work"));
  current.onChange.push(() => {
    const view = current.computer.view();
    setText(byId("work-name"), view.name);
    document.title = `${view.name} · PC-1211`;
    panes.draw(view);
    drawPanel(current, view);
    workbench.draw(view);
    faceplate.draw(view);
    keyboard.draw(view);
  });
  connectMessages();
  const beeper = new Beeper();
  connectSwitches(current, beeper);
  connectRequests(current, programs, beeper);
  connectSaving(current);
  prepareDialogs();

  const wasBenchOpen = history.state?.isBenchOpen;
  await programs.begin();
  if (isEmbedded) {
    await linkToFullPage(current);
    return;
  }
  const cassetteDialog = new CassetteDialog(current, programs);
  new Opener(current, programs, cassetteDialog);
  connectListening(cassetteDialog);
  connectSharing(current);
  const report = new ReportDialog();
  connectExplain(current, report);
  connectCompare(current, report);
  connectOdds(current, report);
  connectRewriting(current);
  connectHelp();
  connectWalk(current, panes);
  if (wasBenchOpen) {
    workbench.show(true);
  }
}

addEventListener("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError) {
    tell(`The emulator has failed (${error.message}). Reload to go on from your stored work.`);
  }
});

// A browser that cannot even read this script is left with the notice of what the page needs.
byId("needs").hidden = true;
main().catch((error) => {
  byId("needs").hidden = false;
  byId("needs").append(` This browser says: ${causeOf(error)}.`);
});
