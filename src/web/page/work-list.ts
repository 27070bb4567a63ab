// The stored work in the Programs dialog: a row for each piece, to open, rename or delete.

import { byId, choice, make } from "./dom";
import { MAX_NAME } from "./link";
import type { OpenWork } from "./open-work";
import { deleteWork, dropTwins, type ListedWork, listWorks } from "./storage";

export interface WorkActions {
  open(work: ListedWork): void;
  /** The open work has been deleted, so the machine needs other work. */
  openAnother(): void;
}

export function drawWorks(current: OpenWork, actions: WorkActions): void {
  current.save();
  dropTwins(current.key);
  const rows = listWorks().map((work) => row(current, actions, work));
  const none = make("li", { className: "faint" }, "Nothing yet.");
  byId("works").replaceChildren(...(rows.length > 0 ? rows : [none]));
}

function row(current: OpenWork, actions: WorkActions, work: ListedWork): HTMLElement {
  const isOpen = work.key === current.key;
  const rename = () => {
    const name = prompt("A new name for this program:", work.name);
    if (name !== null) {
      current.rename(work, name.trim().slice(0, MAX_NAME));
    }
  };
  const remove = () => {
    if (confirm(`Delete “${work.name}” from this browser?`)) {
      deleteWork(work.key);
      if (isOpen) {
        current.discard();
        actions.openAnother();
      }
    }
  };
  const action = (label: string, perform: () => void) => {
    const onclick = () => {
      perform();
      drawWorks(current, actions);
    };
    return make("button", { ariaLabel: `${label} ${work.name}`, onclick }, label);
  };

  const buttons = make("span", { className: "actions" }, action("Delete", remove));
  if (work.problem) {
    return make("li", {}, choice(work.name, work.problem), buttons);
  }
  buttons.prepend(action("Rename", rename));
  const opener = choice(work.name, new Date(work.saved).toLocaleString(), () => actions.open(work));
  const marks = [isOpen && "open here", work.isInProgress && "in progress"].filter(Boolean);
  opener.append(
    ...marks.map((mark) => make("mark", {}, String(mark))),
    make("small", { translate: false }, work.summary),
  );
  return make("li", {}, opener, buttons);
}
