// A listing's instructions, as paragraphs that wrap and tables that keep their columns.

import { make, withNamesKept } from "./dom";

const GAP = / {2,}/;

function cellsOf(paragraph: string | undefined): string[] {
  return paragraph?.trim().split(GAP) ?? [];
}

export function layOutInstructions(paragraphs: string[]): HTMLElement[] {
  const blocks: HTMLElement[] = [];
  for (const [index, paragraph] of paragraphs.entries()) {
    const cells = cellsOf(paragraph);
    // One row with gaps is only a text with two spaces after each sentence.
    const neighbours = [paragraphs[index - 1], paragraphs[index + 1]];
    if (cells.length === 1 || !neighbours.some((other) => cellsOf(other).length === cells.length)) {
      blocks.push(make("p", {}, ...withNamesKept(paragraph)));
      continue;
    }
    if (!(blocks.at(-1) instanceof HTMLTableElement)) {
      blocks.push(make("table"));
    }
    blocks
      .at(-1)
      ?.append(make("tr", {}, ...cells.map((cell) => make("td", {}, ...withNamesKept(cell)))));
  }
  return blocks;
}
