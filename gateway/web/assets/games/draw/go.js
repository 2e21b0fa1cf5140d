import { s } from "../dom.js";
import { label, note, picture, range } from "../parts.js";

const COLUMNS = "ABCDEFGHJ", COLOURS = ["Black", "White"];
const STARS = [[2, 2], [6, 2], [4, 4], [2, 6], [6, 6]];

export const compact = true;
export const side = (view, { id, seat }) => `${COLOURS[seat]} · ${view.scores[id]} points · ${view.captures[id]} captured`;

export function say(view, { before, actor }) {
  const taken = view.captures[actor.id] - before.captures[actor.id];
  return view.move + (taken > 0 ? `, takes ${taken}` : "");
}

export function draw(view) {
  const size = view.board_size, edge = (size - 1) * 100;
  const at = (column, row) => ({ cx: column * 100, cy: edge - row * 100 });
  const last = view.move && `${COLOURS[(view.move_count - 1) % 2]} ${view.move === "pass" ? "passed" : `played ${view.move}`}.`;
  return [
    picture("g-board.g-go", [-95, -70, edge + 165, edge + 165], `Go board. ${last ?? "It is empty."}`,
      s("rect.wood", { x: -95, y: -70, width: edge + 165, height: edge + 165 }),
      range(size).map((i) => [
        s("path.lines", { d: `M0 ${i * 100}H${edge}M${i * 100} 0V${edge}` }),
        label(i * 100, edge + 70, COLUMNS[i]), label(-70, edge - i * 100, i + 1),
      ]),
      STARS.map(([column, row]) => s("circle.star", { ...at(column, row), r: 9 })),
      view.board.map((cells, row) => cells.map((stone, column) => stone > 0 && s(stone === 1 ? "g.black" : "g.white",
        s("circle.stone", { ...at(column, row), r: 47 }),
        COLUMNS[column] + (row + 1) === view.move && s("circle.last", { ...at(column, row), r: 22 }))))),
    note(last, ` White's points include komi of ${view.komi}.`),
  ];
}
