// A listing's `' @grid`, as a board.

import type { Board, Square } from "binding";
import { byId, fill, make } from "./dom";
import type { OpenWork } from "./open-work";

export function drawBoard(current: OpenWork, board: Board | null): void {
  const element = byId("board");
  element.hidden = !board;
  document.body.classList.toggle("has-board", Boolean(board));
  if (!board) {
    return;
  }
  const columns = board.rows[0]?.length ?? 0;
  element.style.setProperty("--columns", String(columns));
  element.style.setProperty("--rows", String(board.rows.length));
  const number = (index: number) => make("span", { className: "number" }, String(index + 1));
  fill(element, board, ({ rows, takesClicks }) => [
    make("span"),
    ...Array.from({ length: columns }, (_, column) => number(column)),
    ...rows.flatMap((squares, row) => [
      number(row),
      ...squares.map((square, column) => button(current, square, row + 1, column + 1, takesClicks)),
    ]),
  ]);
}

function button(current: OpenWork, square: Square, row: number, column: number, isLive: boolean) {
  const onclick = () => current.send({ type: "square", row, column });
  const symbol = square.symbol === "." ? "" : square.symbol;
  const ariaLabel = `Row ${row}, column ${column}: ${symbol || "empty"}`;
  const mark = make("span", { className: square.stone ?? "" }, symbol);
  return make("button", { ariaLabel, onclick, disabled: !isLive, tabIndex: -1 }, mark);
}
