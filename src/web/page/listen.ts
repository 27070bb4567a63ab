// Listen: reads a tape from the microphone socket while it plays.

import { type Heard, Listening, type Loudness } from "binding";
import type { CassetteDialog } from "./cassette-dialog";
import { byId, onClick, setText } from "./dom";
import { causeOf, tell } from "./messages";
import { Microphone } from "./microphone";

const HEADING = "Heard";
const ADVICE: Record<Loudness, string> = {
  quiet: "It is silent or too quiet. Start the tape or type CSAVE, and turn the volume up.",
  good: "The level is good.",
  clipped: "It is too loud, so the sound is clipped. Turn the volume down.",
};

export function connectListening(dialog: CassetteDialog): void {
  const button = byId("listen", HTMLButtonElement);
  const level = byId("level", HTMLMeterElement);
  const say = (text: string) => setText(byId("listen-state"), text);
  let active: { microphone: Microphone; listening: Listening } | undefined;

  const drawButton = () => {
    button.textContent = active ? "Stop listening" : "Listen";
    level.hidden = !active;
    dialog.element.toggleAttribute("data-stays-open", Boolean(active));
  };
  const take = ({ contents, newFiles }: Heard) =>
    contents && dialog.takeIn(HEADING, contents, newFiles);
  const stop = (reason: string) => {
    if (active) {
      active.microphone.close();
      const heard = active.listening.finish();
      active = undefined;
      take(heard);
      const outcome = heard.contents?.files.length
        ? "What was heard is kept."
        : "No file was heard.";
      say(`${reason} ${outcome}`);
      if (!dialog.element.open) {
        tell(`Listening has stopped, since Tape was closed. ${outcome}`);
      }
      drawButton();
    }
  };
  const listenTo = (microphone: Microphone) => {
    const listening = new Listening(microphone.rate);
    active = { microphone, listening };
    microphone.onUnplugged = () => stop("The microphone was unplugged.");
    microphone.onSamples = (samples) => {
      const heard = listening.hear(samples);
      level.value = heard.peak;
      say(ADVICE[heard.loudness] + (heard.underWay ? ` Hearing “${heard.underWay}”…` : ""));
      take(heard);
    };
  };
  const start = async () => {
    let microphone: Microphone | undefined;
    button.disabled = true;
    say("Asking for the microphone…");
    try {
      microphone = await Microphone.open();
      listenTo(microphone);
    } catch (error) {
      microphone?.close();
      say(`The page cannot listen: ${causeOf(error)}.`);
    }
    button.disabled = false;
    drawButton();
    // The microphone is never left on without a sign of that on the screen.
    if (!dialog.element.open) {
      stop("Stopped.");
    }
  };

  onClick("listen", () => (active ? stop("Stopped.") : void start()));
  dialog.element.addEventListener("close", () => stop("Stopped."));
}
