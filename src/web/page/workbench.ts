// The workbench: the editor, the debugger's buttons, the cells and the last step.

import type { Bench, CellRow, Control, View } from "binding";
import { connectCommandLine } from "./command-line";
import type { Desk } from "./desk";
import { byId, fill, make, onClick, setText } from "./dom";
import { Editor } from "./editor";

export class Workbench {
  /** Made when it is first needed, which a game never does. */
  private editor: Editor | undefined;
  private isRunning = false;
  /** The cell that was last scrolled to. */
  private firstWritten: HTMLElement | null = null;

  constructor(private readonly desk: Desk) {
    const control = (control: Control) => desk.send({ type: "debug", control });
    for (const button of document.querySelectorAll<HTMLElement>("[data-control]")) {
      button.onclick = () => control(button.dataset.control as Control);
    }
    onClick("go", () => control(this.isRunning ? "pause" : "continue"));
    onClick("store", () => desk.send({ type: "store" }));
    onClick("toggle-bench", () => this.show(!this.isOpen));
    connectCommandLine(desk);
    desk.onOpen.push(() => this.editor?.load());
    document.addEventListener("keydown", (event) => {
      if (event.key === "F4" && !event.altKey) {
        this.show(!this.isOpen);
        byId(this.isOpen ? "command" : "machine").focus();
      } else if (event.key === "F5" && !event.ctrlKey && this.isOpen) {
        control("continue");
      } else {
        return;
      }
      event.preventDefault();
    });
  }

  get isOpen(): boolean {
    return document.body.classList.contains("at-bench");
  }

  show(isOpen: boolean): void {
    document.body.classList.toggle("at-bench", isOpen);
    byId("toggle-bench").ariaPressed = String(isOpen);
    // The browser gives this back after a reload.
    history.replaceState({ ...history.state, isBenchOpen: isOpen }, "");
    this.draw(this.desk.computer.view());
    // In a narrow window it opens below the machine.
    if (isOpen && byId("editor").getBoundingClientRect().top > innerHeight - 100) {
      byId("code").scrollIntoView();
    }
  }

  write(): void {
    this.show(true);
    this.editor?.focus();
  }

  replaceText(text: string): void {
    this.editor?.replaceText(text);
  }

  draw(view: View): void {
    this.isRunning = !view.isPaused && !view.isOver && view.error.length === 0;
    document.body.classList.toggle("wants-keys", view.wantsKeys);
    if (!this.isOpen) {
      return;
    }
    this.editor ??= new Editor(this.desk);
    this.editor.replaceText(this.desk.computer.text());
    const bench = this.desk.computer.bench();
    this.editor.draw(bench);
    setText(byId("go"), this.isRunning ? "Pause" : view.isOver ? "Run" : "Continue");
    setText(byId("calls"), bench.calls.join(" › ") || "none");
    setText(byId("loops"), bench.loops.join("; ") || "none");
    drawStory(bench);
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
      onclick: () => this.desk.send({ type: "watch", cell }),
    });
    const onclick = () => {
      this.desk.send({ type: "why", cell });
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

function drawStory({ lastStep, reply }: Bench): void {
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
