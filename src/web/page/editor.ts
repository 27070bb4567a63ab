// The listing's editor. The emulator keeps the text, and proofreads it after each change.

import { defaultKeymap, history, historyKeymap, insertNewline } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { drawSelection, EditorView, keymap, placeholder } from "@codemirror/view";
import type { EditorMarks, Underline, WorkbenchView } from "binding";
import { byId, make, setText } from "./dom";
import { marks, rangeOf, showColours, showPlaces } from "./marks";
import type { OpenWork } from "./open-work";
import { askBrowserToKeepStorage } from "./storage";

const MOST_FINDINGS = 50;

export class Editor {
  private readonly view = new EditorView({ parent: byId("editor") });
  private shownPlaces = "";
  private shownHere = "";
  /** Where the statement in hand starts, unless the text has been edited since. */
  private here: number | undefined;

  constructor(private readonly current: OpenWork) {
    this.load();
    // On a phone the editor is out of sight while one steps.
    new ResizeObserver(() => this.view.hasFocus || this.revealHere()).observe(byId("editor"));
  }

  /** Starts afresh with other work, so that undoing cannot bring back the last. */
  load(): void {
    const cursorRow = () => this.view.state.doc.lineAt(this.view.state.selection.main.head).number;
    const toggleBreakpoint = (row: number) => this.current.send({ type: "breakpoint", row });
    const toggleAtCursor = () => {
      toggleBreakpoint(cursorRow());
      return true;
    };
    // The session has a use for these two.
    const ownKeys = defaultKeymap.filter(({ key }) => key !== "Mod-Enter" && key !== "Escape");
    const extensions = [
      history(),
      drawSelection(),
      placeholder('10 PRINT "HELLO"'),
      marks(toggleBreakpoint),
      // On a strip an indent joins a row to the line above, so Enter must not copy one.
      keymap.of([{ key: "Enter", run: insertNewline, shift: insertNewline }]),
      keymap.of([{ key: "F9", run: toggleAtCursor }, ...ownKeys, ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.darkTheme.of(true),
      EditorView.contentAttributes.of({ "aria-label": "The listing" }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && this.edited()),
    ];
    this.view.setState(EditorState.create({ doc: this.current.computer.text(), extensions }));
    this.shownPlaces = "";
    this.proofread();
  }

  /** Changes only what differs, so that the cursor and the scrolling stay. It can be undone. */
  replaceText(text: string): void {
    const old = this.view.state.doc.toString();
    if (text === old) {
      return;
    }
    const shorter = Math.min(old.length, text.length);
    let start = 0;
    while (start < shorter && old[start] === text[start]) {
      start++;
    }
    let end = 0;
    while (start + end < shorter && old.at(-1 - end) === text.at(-1 - end)) {
      end++;
    }
    const insert = text.slice(start, text.length - end);
    this.view.dispatch({ changes: { from: start, to: old.length - end, insert } });
  }

  draw(bench: WorkbenchView): void {
    byId("store").hidden = bench.isStored;
    const places = JSON.stringify([bench.here, bench.breakpoints]);
    if (places === this.shownPlaces) {
      return;
    }
    const text = this.view.state.doc;
    const effects = showPlaces(text, bench);
    const here = JSON.stringify(bench.here);
    this.here = bench.here && bench.isStored ? rangeOf(text, bench.here).from : undefined;
    if (here !== this.shownHere) {
      this.revealHere();
    }
    this.shownPlaces = places;
    this.shownHere = here;
    this.view.dispatch({ effects });
  }

  /** Selects what the first error marks, and scrolls to it. */
  showFirstError(): void {
    const { findings } = this.current.computer.proofread();
    const place = findings.find(({ severity, place }) => severity === "error" && place)?.place;
    if (place) {
      const { from, to } = rangeOf(this.view.state.doc, place);
      this.view.dispatch({ selection: { anchor: from, head: to } });
      // The editor may only now be coming into sight.
      requestAnimationFrame(() => requestAnimationFrame(() => this.reveal(from)));
    }
  }

  private revealHere(): void {
    const position = this.here;
    if (position !== undefined) {
      this.reveal(position);
      // The heights of wrapped lines were only estimated until they came into sight.
      requestAnimationFrame(() => requestAnimationFrame(() => this.reveal(position)));
    }
  }

  /** Scrolls the editor alone, where CodeMirror would scroll the page to it too. */
  private reveal(position: number): void {
    this.view.requestMeasure({
      read: (view) => view.lineBlockAt(Math.min(position, view.state.doc.length)),
      write: ({ top, bottom }, { scrollDOM: pane }) => {
        if (top < pane.scrollTop || bottom > pane.scrollTop + pane.clientHeight - 20) {
          pane.scrollTop = top - pane.clientHeight / 3;
        }
      },
    });
  }

  private edited(): void {
    this.shownPlaces = "";
    const text = this.view.state.doc.toString();
    if (text !== this.current.computer.text()) {
      this.current.send({ type: "editorText", text });
      askBrowserToKeepStorage();
    }
    this.proofread();
  }

  private proofread(): void {
    const text = this.view.state.doc;
    const proof = this.current.computer.proofread();
    const diagnostics = proof.findings.flatMap(({ place, severity, message }) =>
      place ? [{ ...rangeOf(text, place), severity, message }] : [],
    );
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics), {
      effects: showColours(text, proof),
    });
    showRoom(proof);
    const findings = proof.findings.slice(0, MOST_FINDINGS);
    byId("findings").replaceChildren(...findings.map((finding) => this.listed(finding)));
  }

  private listed({ place, severity, message }: Underline): HTMLElement {
    const onclick = () => {
      if (place) {
        const { from, to } = rangeOf(this.view.state.doc, place);
        this.view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
        this.view.focus();
      }
    };
    return make("li", { className: severity }, make("button", { onclick }, message));
  }
}

function showRoom({ steps, stepsLeft, memories }: EditorMarks): void {
  const room = byId("room");
  const cells = memories === 1 ? "1 memory" : `${memories} memories`;
  const rest = stepsLeft < 0 ? `${-stepsLeft} too many` : `${stepsLeft} left, or ${cells}`;
  setText(room, `${steps} steps; ${rest}`);
  room.classList.toggle("error", stepsLeft < 0);
}
