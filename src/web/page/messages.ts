// What the page itself has to say. A message stays until it is dismissed or other work is opened.

import { byId, make } from "./dom";

const MOST_SHOWN = 3;

export function tell(text: string): void {
  const messages = byId("messages");
  const others = [...messages.children].filter((other) => other.firstChild?.textContent !== text);
  const message = make("p", {}, make("span", {}, text));
  const onclick = () => message.remove();
  message.append(make("button", { className: "close", ariaLabel: "Dismiss", onclick }, "×"));
  messages.replaceChildren(...others.slice(1 - MOST_SHOWN), message);
}

export function clearMessages(): void {
  byId("messages").replaceChildren();
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
