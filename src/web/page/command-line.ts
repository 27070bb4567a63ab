// The debugger's command line. The browser edits its text, and the session does all else.

import type { WorkbenchView } from "binding";
import { byId, onSubmit } from "./dom";
import type { OpenWork } from "./open-work";

export function connectCommandLine(current: OpenWork): void {
  const field = byId("command", HTMLInputElement);
  const sendText = () => {
    const cursor = field.selectionStart ?? field.value.length;
    const [before, after] = [field.value.slice(0, cursor), field.value.slice(cursor)];
    current.send({ type: "commandText", before, after });
  };
  field.addEventListener("input", sendText);
  // Tab completes the word at the cursor, which may have moved since the last input.
  field.addEventListener("keydown", ({ key }) => key === "Tab" && sendText());
  // A phone's keyboard may submit the form without an Enter key.
  onSubmit("prompt", () => current.send({ type: "key", name: "Enter" }));
}

export function drawCommandLine({ command: [before, after] }: WorkbenchView): void {
  const field = byId("command", HTMLInputElement);
  if (field.value !== before + after) {
    field.value = before + after;
    field.setSelectionRange(before.length, before.length);
  }
}
