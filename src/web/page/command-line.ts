// The debugger's command line: history, completion, and the arrows that step while it is empty.

import type { Control } from "binding";
import type { Desk } from "./desk";
import { byId, onSubmit, setText } from "./dom";

const STEPS: Record<string, Control> = {
  ArrowDown: "line",
  ArrowRight: "statement",
  ArrowUp: "back",
  Escape: "pause",
};

export function connectCommandLine(desk: Desk): void {
  const field = byId("command", HTMLInputElement);
  const history: string[] = [];
  let recalled = 0;

  const recall = (distance: number) => {
    recalled = Math.max(0, Math.min(history.length, recalled + distance));
    field.value = history[recalled] ?? "";
  };
  const complete = () => {
    const { kept, words } = desk.computer.complete(field.value);
    if (words.length === 1) {
      field.value = `${kept}${words[0]} `;
    } else {
      setText(byId("reply"), words.join("   "));
    }
    return words.length > 0;
  };

  onSubmit("prompt", () => {
    const line = field.value;
    if (line.trim() && line !== history.at(-1)) {
      history.push(line);
    }
    recalled = history.length;
    field.value = "";
    desk.send({ type: "command", line });
  });
  field.addEventListener("keydown", (event) => {
    const control = STEPS[event.key];
    const isBrowsing = event.ctrlKey || event.altKey || field.value !== "";
    if (isBrowsing && (event.key === "ArrowUp" || event.key === "ArrowDown")) {
      recall(event.key === "ArrowUp" ? -1 : 1);
    } else if (control && field.value === "") {
      desk.send({ type: "debug", control });
    } else if (event.key !== "Tab" || event.shiftKey || field.value === "" || !complete()) {
      return;
    }
    event.preventDefault();
  });
}
