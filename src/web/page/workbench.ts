// The workbench: the editor, the debugger's buttons, the cells and the last step.

import type { CellRow, Control, View, WorkbenchView } from "binding";
import { connectCommandLine, drawCommandLine } from "./command-line";
import { byId, fill, make, onClick, setText } from "./dom";
import { Editor } from "./editor";
import type { OpenWork } from "./open-work";

export class Workbench {
  /** Made when it is first needed, which a game never does. */
  private editor: Editor | undefined;
  private isOpen = false;
  /** The cell that was last scrolled to. */
  private firstWritten: HTMLElement | null = null;

  constructor(private readonly current: OpenWork) {
    const control = (control: Control) => current.send({ type: "debug", control });
    for (const button of document.querySelectorAll<HTMLElement>("[data-control]")) {
      button.onclick = () => control(button.dataset.control as Control);
    }
    onClick("go", () => control(current.computer.view().go === "Pause" ? "pause" : "continue"));
    onClick("store", () => current.send({ type: "store" }));
    onClick("toggle-bench", () => this.show(!this.isOpen));
    connectCommandLine(current);
    current.onOpen.push(() => {
      this.editor?.load();
      if (this.isOpen) {
        current.computer.input(performance.now(), { type: "workbench", open: true });
      }
    });
  }

  show(open: boolean): void {
    this.current.send({ type: "workbench", open });
  }

  write(): void {
    this.show(true);
    this.current.send({ type: "focus", place: "editor" });
  }

  private setOpen(isOpen: boolean): void {
    this.isOpen = isOpen;
    document.body.classList.toggle("at-bench", isOpen);
    byId("toggle-bench").ariaPressed = String(isOpen);
    // The browser gives this back after a reload.
    history.replaceState({ ...history.state, isBenchOpen: isOpen }, "");
    // In a narrow window it opens below the machine.
    if (isOpen && byId("editor").getBoundingClientRect().top > innerHeight - 100) {
      byId("code").scrollIntoView();
    }
  }

  draw(view: View): void {
    if (view.isWorkbenchOpen !== this.isOpen) {
      this.setOpen(view.isWorkbenchOpen);
    }
    document.body.classList.toggle("wants-keys", view.wantsKeys);
    if (!this.isOpen) {
      return;
    }
    this.editor ??= new Editor(this.current);
    this.editor.replaceText(this.current.computer.text());
    const bench = this.current.computer.workbench();
    this.editor.draw(bench);
    setText(byId("go"), view.go);
    setText(byId("calls"), bench.calls.join(" › ") || "none");
    setText(byId("loops"), bench.loops.join("; ") || "none");
    drawStory(bench);
    drawCommandLine(bench);
    this.drawCells(bench.cells);
  }

  private drawCells(cells: CellRow[]): void {
    const list = byId("cells");
    const subscripts = cells.map(({ subscript }) => subscript);
    fill(list, subscripts, () => subscripts.map((subscript) => this.cellItem(subscript)));
    for (const [index, cell] of cells.entries()) {
      const [watch, why] = list.children[index]?.querySelectorAll("button") ?? [];
      if (watch && why) {
        watch.ariaPressed = String(cell.isWatched);
        why.className = cell.before !== null ? "written" : cell.isBlank ? "blank" : "";
        fill(why, cell, describeCell);
      }
    }
    const written = list.querySelector<HTMLElement>(".written");
    if (written && written !== this.firstWritten) {
      list.scrollTop = written.offsetTop - list.clientHeight / 2;
    }
    this.firstWritten = written;
  }

  private cellItem(cell: number): HTMLElement {
    const watch = make("button", {
      className: "watch",
      ariaLabel: `Watch A(${cell})`,
      onclick: () => this.current.send({ type: "watch", cell }),
    });
    const onclick = () => {
      this.current.send({ type: "why", cell });
      byId("story").scrollIntoView({ block: "nearest" });
    };
    return make("li", {}, watch, make("button", { onclick }));
  }
}

function describeCell({ letter, subscript, name, value, before }: CellRow): (Node | string)[] {
  const hasChanged = before !== null && before !== value;
  return [
    make("b", {}, letter ?? ""),
    make("small", {}, `A(${subscript})`),
    ...(hasChanged ? [make("s", {}, before)] : []),
    make("span", { className: "value" }, value),
    make("i", { title: name ?? "" }, name ?? ""),
  ];
}

function drawStory({ lastStep, reply }: WorkbenchView): void {
  fill(byId("last-step"), lastStep, (rows) =>
    rows.map(({ text, isDetail }) =>
      make("span", { className: isDetail ? "detail" : "" }, `${text}\n`),
    ),
  );
  const element = byId("reply");
  const text = reply.join("\n");
  if (element.textContent !== text) {
    element.textContent = text;
    byId("story").scrollTop = text ? element.offsetTop : 0;
  }
}
