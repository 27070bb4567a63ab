// The cells: all of them, and on a phone those that the last step wrote, beside that step.

import type { CellRow } from "binding";
import { byId, fill, make } from "./dom";
import type { OpenWork } from "./open-work";

export class Cells {
  /** The cell that was last scrolled to. */
  private firstWritten: HTMLElement | null = null;

  constructor(private readonly current: OpenWork) {}

  draw(cells: CellRow[]): void {
    const list = byId("cells");
    this.drawList(list, cells);
    this.drawList(
      byId("changed"),
      cells.filter(({ before }) => before !== null),
    );
    const written = list.querySelector<HTMLElement>(".written");
    if (written && written !== this.firstWritten) {
      list.scrollTop = written.offsetTop - list.clientHeight / 2;
    }
    this.firstWritten = written;
  }

  private drawList(list: HTMLElement, cells: CellRow[]): void {
    const subscripts = cells.map(({ subscript }) => subscript);
    fill(list, subscripts, () => subscripts.map((subscript) => this.item(subscript)));
    for (const [index, cell] of cells.entries()) {
      const [watch, why] = list.children[index]?.querySelectorAll("button") ?? [];
      if (watch && why) {
        watch.ariaPressed = String(cell.isWatched);
        why.className = cell.before !== null ? "written" : cell.isBlank ? "blank" : "";
        fill(why, cell, describe);
      }
    }
  }

  private item(cell: number): HTMLElement {
    const watch = make("button", {
      className: "watch",
      ariaLabel: `Watch A(${cell})`,
      onclick: () => this.current.send({ type: "watch", cell }),
    });
    const onclick = () => this.current.send({ type: "why", cell });
    return make("li", {}, watch, make("button", { onclick }));
  }
}

function describe({ letter, subscript, name, value, before }: CellRow): (Node | string)[] {
  const hasChanged = before !== null && before !== value;
  return [
    make("b", {}, letter ?? ""),
    make("small", {}, `A(${subscript})`),
    ...(hasChanged ? [make("s", {}, before)] : []),
    make("span", { className: "value" }, value),
    make("i", { title: name ?? "" }, name ?? ""),
  ];
}
