import { s } from "../dom.js";
import { lastMiss, missNote, missWords, seatOf, winningLines } from "../inarow.js";
import { picture } from "../parts.js";

const PLACES = ["top left", "top", "top right", "left", "centre", "right", "bottom left", "bottom", "bottom right"];

export const side = (_, { seat }) => ["Crosses", "Noughts"][seat];
export const say = (view) => `plays ${PLACES[view.move]}${missWords(view)}`;

export function draw(view, { players }) {
  const cells = view.board.flat(), missed = lastMiss(view)?.moves ?? [];
  const marks = cells.flatMap((mark, cell) => (mark ? `${mark} ${PLACES[cell]}` : []));
  return [
    picture("g-board.g-noughts", [0, 0, 300, 300], `Tic-tac-toe: ${marks.join(", ") || "an empty board"}`,
      cells.map((mark, cell) => s("g", { transform: `translate(${(cell % 3) * 100} ${Math.floor(cell / 3) * 100})` },
        s("rect.cell", { class: cell === view.move && "last", x: 3, y: 3, width: 94, height: 94, rx: 10 }),
        mark === "X" && s(`path.mark.seat${seatOf(mark)}`, { d: "M28 28l44 44m0-44L28 72" }),
        mark === "O" && s(`circle.mark.seat${seatOf(mark)}`, { cx: 50, cy: 50, r: 25 }),
        missed.includes(cell) && s("circle.missed", { cx: 50, cy: 50, r: 30 }))),
      winningLines(view.board, 3)),
    missNote(view, players),
  ];
}
