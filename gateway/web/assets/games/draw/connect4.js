import { s } from "../dom.js";
import { lastMiss, missNote, missWords, seatOf, winningLines } from "../inarow.js";
import { label, picture } from "../parts.js";

export const side = (_, { seat }) => ["Plain discs", "Ringed discs"][seat];
export const say = (view) => `plays column ${view.move}${missWords(view)}`;

export function draw(view, { players }) {
  const { board, move } = view, width = board[0].length * 100, height = board.length * 100;
  const at = (row, column) => ({ cx: column * 100 + 50, cy: row * 100 + 50 });
  const free = (column) => board.findLastIndex((cells) => !cells[column]);
  return [
    picture("g-board.g-discs", [-12, -12, width + 24, height + 62], `Connect 4 after ${view.move_count} moves`,
      s("rect.frame", { x: -12, y: -12, width: width + 24, height: height + 24, rx: 26 }),
      board.map((cells, row) => cells.map((mark, column) => [
        s(mark ? `circle.disc.seat${seatOf(mark)}` : "circle.hole", { ...at(row, column), r: 41 }),
        mark === "O" && s("circle.ring", { ...at(row, column), r: 27 }),
      ])),
      winningLines(board, 4),
      move !== undefined && s("circle.last", { ...at(free(move) + 1, move), r: 13 }),
      lastMiss(view)?.moves.map((column) => s("circle.missed", { ...at(free(column), column), r: 31 })),
      board[0].map((_, column) => label(column * 100 + 50, height + 34, column))),
    missNote(view, players),
  ];
}
