import { s } from "../dom.js";
import { label, note, picture, who } from "../parts.js";

const FILES = "abcdefgh";
const ball = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
const BASE = "M24 88v-6q0-6 7-6h38q7 0 7 6v6z";

/** Each piece is its outlines from back to front, and a line of detail, in a square of 100. */
const PIECES = {
  p: [["M35 76q9-11 9-25h12q0 14 9 25z", ball(50, 33, 12), "M39 44h22q4 4 0 8H39q-4-4 0-8z"]],
  r: [["M33 76l3-36h28l3 36z", "M28 17h11v8h6v-8h10v8h6v-8h11v16l-8 7H36l-8-7z"], "M39 40h22"],
  n: [["M33 76c0-12 12-17 15-29-5 3-9 3-13 6l-5 5-10-4-2-7c6-7 9-15 18-22l1-12 10 9c21 1 28 26 22 54z"], "M37 36l2-1M55 31q11 11 8 36"],
  b: [["M35 76q8-6 8-14h14q0 8 8 14z", "M50 20c14 10 22 23 10 37H40c-12-14-4-27 10-37z", ball(50, 15, 5), "M37 56h26q4 4 0 8H37q-4-4 0-8z"], "M55 33l-7 11"],
  q: [["M32 76L18 34l17 18-1-28 11 25 5-31 5 31 11-25-1 28 17-18-14 42z",
    ball(17, 31, 4.5), ball(33, 21, 4.5), ball(50, 15, 4.5), ball(67, 21, 4.5), ball(83, 31, 4.5)], "M35 66q15-5 30 0"],
  k: [["M46.5 8h7v6h6v7h-6v12h-7V21h-6v-7h6z", "M33 76c-2-12-15-18-15-30 0-14 21-16 32-2 11-14 32-12 32 2 0 12-13 18-15 30z",
    "M50 29c11 4 8 15 0 28-8-13-11-24 0-28z"], "M36 67q14-5 28 0"],
};

function piece(letter) {
  const [outlines, detail] = PIECES[letter.toLowerCase()];
  return s(`g.piece.${letter < "a" ? "white" : "black"}`,
    [...outlines, BASE].map((d) => s("path", { d })), detail && s("path.detail", { d: detail }));
}

export const compact = true;
export const count = (at) => (at % 2 ? `${(at + 1) / 2}.` : "");
export const side = (_, { seat }) => ["White", "Black"][seat];

export function say(view, { before }) {
  if (view.move_count === before.move_count) return "accepts a draw";
  return view.san + (view.draw_offered_by ? ", offering a draw" : "");
}

export function draw(view, { players }) {
  const touched = [view.move?.slice(0, 2), view.move?.slice(2, 4)];
  const checked = view.in_check && (view.move_count % 2 ? "k" : "K");
  const offering = players.find(({ id }) => id === view.draw_offered_by);
  return [
    picture("g-board.g-chess", [0, 0, 800, 800], view.san ? `Chess board after ${view.san}` : "Chess board at the start",
      view.board.map((cells, row) => cells.map((letter, column) => {
        const name = FILES[column] + (8 - row);
        return s(`g.${(row + column) % 2 ? "dark" : "light"}`, { transform: `translate(${column * 100} ${row * 100})`, "data-square": name },
          s("rect.square", { width: 100, height: 100 }),
          touched.includes(name) && s("rect.last", { width: 100, height: 100 }),
          letter === checked && s("circle.check", { cx: 50, cy: 50, r: 47 }),
          column === 0 && label(10, 14, 8 - row), row === 7 && label(89, 86, FILES[column]),
          letter && piece(letter));
      }))),
    offering && view.current_player && note(who(offering), " offers a draw."),
  ];
}
