// The stored work in the Programs dialog: a row for each piece, to open, rename or delete.

import type { Computer, ListedWork } from "binding";
import { byId, choice, closeDialogs, make } from "./dom";
import { causeOf, tell } from "./messages";
import type { OpenWork } from "./open-work";

export function drawWorks(current: OpenWork): void {
  const rows = current.computer.works().map((work) => row(current, work));
  const none = make("li", { className: "faint" }, "Nothing yet.");
  byId("works").replaceChildren(...(rows.length > 0 ? rows : [none]));
}

function row(current: OpenWork, work: ListedWork): HTMLElement {
  const open = () => {
    closeDialogs();
    try {
      const deed = (computer: Computer) => computer.open(work.key);
      work.isOpen ? current.change(deed) : current.replace(deed);
    } catch (error) {
      tell(`That work cannot be opened: ${causeOf(error)}.`);
    }
  };
  const rename = () => {
    const name = prompt("A new name for this program:", work.name);
    if (name !== null) {
      current.change((computer) => computer.rename(work.key, name));
    }
  };
  const remove = () => {
    if (confirm(`Delete “${work.name}” from this browser?`)) {
      current.change((computer) => computer.delete(work.key));
    }
  };
  const action = (label: string, onclick: () => void) =>
    make("button", { ariaLabel: `${label} ${work.name}`, onclick }, label);

  const buttons = make("span", { className: "actions" }, action("Delete", remove));
  if (work.problem) {
    return make("li", {}, choice(work.name, work.problem), buttons);
  }
  buttons.prepend(action("Rename", rename));
  const opener = choice(work.name, new Date(work.saved).toLocaleString(), open);
  const marks = [work.isOpen && "open here", work.isInProgress && "in progress"].filter(Boolean);
  opener.append(
    ...marks.map((mark) => make("mark", {}, String(mark))),
    make("small", { translate: false }, work.summary),
  );
  return make("li", {}, opener, buttons);
}
