// The workbench: the editor, the debugger's buttons, the cells and the last step.

import type { View, WorkbenchView } from "binding";
import { Cells } from "./cells";
import { connectCommandLine, drawCommandLine } from "./command-line";
import { byId, fill, make, onClick, setText } from "./dom";
import { Editor } from "./editor";
import { offerExamples } from "./examples";
import type { OpenWork } from "./open-work";
import type { Panes } from "./panes";

export class Workbench {
  /** The editor is made when first needed, since playing a game needs none. */
  private editor: Editor | undefined;
  private isOpen = false;
  private readonly cells: Cells;

  constructor(
    private readonly current: OpenWork,
    private readonly panes: Panes,
  ) {
    this.cells = new Cells(current);
    for (const button of document.querySelectorAll<HTMLElement>("[data-command]")) {
      button.onclick = () => current.send({ type: "command", line: button.dataset.command ?? "" });
    }
    onClick("go", () => {
      const isRunning = current.computer.view().go === "Pause";
      current.send(isRunning ? { type: "pause" } : { type: "command", line: "continue" });
    });
    onClick("store", () => current.send({ type: "store" }));
    onClick("toggle-bench", () => this.show(!this.isOpen));
    connectCommandLine(current);
    offerExamples(current);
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

  showListing(): void {
    this.show(true);
    this.panes.show("listing");
  }

  showFirstError(): void {
    this.showListing();
    this.editor?.showFirstError();
  }

  write(): void {
    this.showListing();
    this.current.send({ type: "focus", place: "editor" });
  }

  private setOpen(isOpen: boolean): void {
    this.isOpen = isOpen;
    document.body.classList.toggle("at-bench", isOpen);
    byId("toggle-bench").ariaPressed = String(isOpen);
    // The browser gives this back after a reload.
    history.replaceState({ ...history.state, isBenchOpen: isOpen }, "");
  }

  draw(view: View): void {
    if (view.isWorkbenchOpen !== this.isOpen) {
      this.setOpen(view.isWorkbenchOpen);
    }
    if (!this.isOpen) {
      return;
    }
    this.editor ??= new Editor(this.current);
    const text = this.current.computer.text();
    this.editor.replaceText(text);
    byId("examples").hidden = text.trim() !== "";
    const bench = this.current.computer.workbench();
    this.editor.draw(bench);
    setText(byId("go"), view.go);
    setText(byId("calls"), bench.calls.join(" › ") || "none");
    setText(byId("loops"), bench.loops.join("; ") || "none");
    drawStory(bench);
    drawCommandLine(bench);
    this.cells.draw(bench.cells);
  }
}

/** A column starts after two spaces or more. */
function inColumns(row: string): HTMLElement {
  const columns = row.split(/(?<=\S {2,})(?=\S)/);
  return make("span", {}, ...columns.map((column) => make("span", {}, column)));
}

function drawStory({ line, lastStep, reply }: WorkbenchView): void {
  fill(byId("line-in-hand"), line, (parts) =>
    parts ? [parts[0], make("mark", {}, parts[1]), parts[2]] : [],
  );
  fill(byId("last-step"), lastStep, (rows) =>
    rows.map(({ text, isDetail }) =>
      make("span", { className: isDetail ? "detail" : "" }, `${text}\n`),
    ),
  );
  const element = byId("reply");
  const rows = reply.map((row, index) => (index + 1 < reply.length ? `${row}\n` : row));
  if (element.textContent !== rows.join("")) {
    element.replaceChildren(...rows.map(inColumns));
    byId("story").scrollTop = rows.length > 0 ? element.offsetTop : 0;
  }
}
