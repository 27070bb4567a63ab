// The Help dialog.

import { keyHelp } from "binding";
import { byId, make, onClick } from "./dom";
import { IS_TOUCH } from "./open-work";

/** A Mac has Cmd where the others have Ctrl. */
function forThisSystem(keys: string): string {
  return /Mac|iPad/.test(navigator.platform) ? keys.replaceAll("Ctrl", "Cmd") : keys;
}

export function connectHelp(): void {
  const sections = keyHelp().flatMap(({ heading, rows }) => {
    const entries = rows.flatMap(([keys, use]) => [
      make("dt", { translate: false }, forThisSystem(keys)),
      make("dd", {}, use),
    ]);
    return [make("h3", {}, heading), make("dl", { className: "keys" }, ...entries)];
  });
  byId("key-help").replaceChildren(...sections);
  byId("store").title = forThisSystem("Ctrl-Enter");
  byId(IS_TOUCH ? "keyboard-help" : "touch-help").remove();

  const show = () => byId("help", HTMLDialogElement).showModal();
  onClick("show-help", show);
  document.addEventListener("keydown", (event) => {
    if (event.key === "F1") {
      event.preventDefault();
      show();
    }
  });
}
