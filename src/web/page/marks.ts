// What the editor draws over its text: colours, the statement in hand and breakpoints.

import { type Extension, RangeSet, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutter } from "@codemirror/view";
import type { EditorMarks, Stretch, WorkbenchView } from "binding";

/** The emulator has seen the same text, but may end a row at other characters. */
export function rangeOf(text: Text, { row, from, to }: Stretch): { from: number; to: number } {
  const line = text.line(Math.min(row, text.lines));
  return { from: Math.min(line.from + from, line.to), to: Math.min(line.from + to, line.to) };
}

/** A set of ranges that an effect replaces, and that meanwhile moves with the text. */
function replaceable<Value extends Decoration | GutterMarker>() {
  const replace = StateEffect.define<RangeSet<Value>>();
  const field = StateField.define<RangeSet<Value>>({
    create: () => RangeSet.empty,
    update: (ranges, { effects, changes }) =>
      effects.findLast((effect) => effect.is(replace))?.value ?? ranges.map(changes),
  });
  return { replace, field };
}

const colours = replaceable<Decoration>();
const here = replaceable<Decoration>();
const breakpoints = replaceable<GutterMarker>();

class Breakpoint extends GutterMarker {
  override elementClass = "breakpoint";
}

export function marks(toggleBreakpoint: (row: number) => void): Extension {
  return [
    colours.field,
    here.field,
    breakpoints.field,
    EditorView.decorations.from(colours.field),
    EditorView.decorations.from(here.field),
    gutter({
      class: "breakpoints",
      renderEmptyElements: true,
      markers: (view) => view.state.field(breakpoints.field),
      domEventHandlers: {
        // A breakpoint is set in passing, so the keys stay where they are.
        mousedown: () => true,
        click: (view, line) => {
          toggleBreakpoint(view.state.doc.lineAt(line.from).number);
          return true;
        },
      },
    }),
  ];
}

export function showColours(text: Text, proof: EditorMarks): StateEffect<unknown> {
  const ranges = proof.colours.flatMap(([stretch, colour]) => {
    const { from, to } = rangeOf(text, stretch);
    return from < to ? [Decoration.mark({ class: `basic-${colour}` }).range(from, to)] : [];
  });
  return colours.replace.of(Decoration.set(ranges, true));
}

export function showPlaces(text: Text, bench: WorkbenchView): StateEffect<unknown>[] {
  const startOf = (row: number) => rangeOf(text, { row, from: 0, to: 0 }).from;
  const dots = bench.breakpoints.map((row) => new Breakpoint().range(startOf(row)));
  const ranges = [];
  if (bench.here) {
    const { from, to } = rangeOf(text, bench.here);
    ranges.push(Decoration.line({ class: "line-in-hand" }).range(startOf(bench.here.row)));
    if (from < to) {
      ranges.push(Decoration.mark({ class: "in-hand" }).range(from, to));
    }
  }
  return [
    breakpoints.replace.of(RangeSet.of(dots, true)),
    here.replace.of(Decoration.set(ranges, true)),
  ];
}
