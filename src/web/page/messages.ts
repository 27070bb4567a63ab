// What the page itself has to say. A message stays until it is dismissed or other work is opened.

import { byId, make, onClick } from "./dom";

/** Past this many, the oldest make way. */
const MOST_KEPT = 100;

function show(text: string, ...buttons: HTMLElement[]): void {
  const list = byId("message-list");
  const others = [...list.children].filter((other) => other.firstChild?.textContent !== text);
  const message = make("p", {}, make("span", {}, text), ...buttons);
  list.replaceChildren(...others.slice(1 - MOST_KEPT), message);
  byId("messages").hidden = false;
  list.scrollTop = list.scrollHeight;
}

export function tell(text: string): void {
  show(text);
}

/** A message with a button. */
export function offer(text: string, label: string, onclick: () => void): void {
  show(text, make("button", { onclick }, label));
}

/** A message with a list to choose from. */
export function offerChoice(text: string, options: string[], take: (choice: string) => void): void {
  const list = make("select", { ariaLabel: text }, ...options.map((it) => make("option", {}, it)));
  list.onchange = () => take(list.value);
  show(text, list);
}

export function clearMessages(): void {
  byId("message-list").replaceChildren();
  byId("messages").hidden = true;
}

export function connectMessages(): void {
  onClick("dismiss", clearMessages);
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
