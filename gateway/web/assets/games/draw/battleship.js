import { h, s } from "../dom.js";
import { capital, columns, label, note, panel, picture, range, tag } from "../parts.js";

const COLUMNS = "ABCDEFGHIJ";
const place = (cell) => ({ column: COLUMNS.indexOf(cell[0]), row: Number(cell.slice(1)) - 1 });
const afloat = (board) => board.ships.filter((ship) => !ship.sunk).length;

export const atOnce = () => true;

export const side = (view, { id }) => `${afloat(view.boards[id])} of ${view.boards[id].ships.length} ships afloat`;

function lastShot(board) {
  const cell = board.shots.at(-1), { row, column } = place(cell);
  const sunk = board.ships.find((ship) => ship.sunk && ship.cells.includes(cell));
  return `${cell}, ${sunk ? `sinking the ${sunk.name}` : board.grid[row][column] === "o" ? "a miss" : "a hit"}`;
}

export function say(view, { before, actor, players }) {
  if (before.phase === "placing") return "places a fleet";
  const rival = players[1 - actor.seat];
  const shown = ({ id }) => view.boards[id].shots.length > before.boards[id].shots.length;
  if (!shown(rival)) return "fires a sealed shot";
  // Spectators learn of both shots at once.
  return `fires at ${lastShot(view.boards[rival.id])}${shown(actor) ? `; ${rival.name} at ${lastShot(view.boards[actor.id])}` : ""}`;
}

function hull({ cells, sunk }) {
  const bow = place(cells[0]), stern = place(cells.at(-1)), length = cells.length * 40;
  const turn = (Math.atan2(stern.row - bow.row, stern.column - bow.column) * 180) / Math.PI;
  return s("path.hull", {
    class: sunk && "sunk", d: `M-18 0Q-8-15 14-15H${length - 32}q9 0 9 15t-9 15H14Q-8 15-18 0z`,
    transform: `translate(${bow.column * 40 + 20} ${bow.row * 40 + 20}) rotate(${turn})`,
  });
}

function waters(board, player) {
  const last = board.shots.length > 0 && place(board.shots.at(-1));
  return picture("g-sea", [-28, -26, 430, 428], `${player.name}'s waters. ${last ? `Last shot: ${lastShot(board)}` : "No shots yet"}.`,
    s("rect.water", { width: 400, height: 400, rx: 6 }),
    range(10).map((i) => [
      i > 0 && s("path.lines", { d: `M0 ${i * 40}H400M${i * 40} 0V400` }),
      label(i * 40 + 20, -13, COLUMNS[i]), label(-15, i * 40 + 20, i + 1),
    ]),
    board.ships.filter((ship) => ship.cells).map(hull),
    board.grid.map((marks, row) => [...marks].map((mark, column) => [
      mark === "o" && s("circle.miss", { cx: column * 40 + 20, cy: row * 40 + 20, r: 5 }),
      "X#".includes(mark) && s("path.hit", {
        d: `M${column * 40 + 20} ${row * 40 + 7}l3 7 7-2-3 7 6 4-7 2v7l-6-4-6 4v-7l-7-2 6-4-3-7 7 2z`,
      }),
    ])),
    last && s("rect.last", { x: last.column * 40 + 1, y: last.row * 40 + 1, width: 38, height: 38, rx: 6 }));
}

export const draw = (view, { players, finished }) => [
  columns(players.map((player) => {
    const board = view.boards[player.id];
    return panel(player, waters(board, player), h("p.g-tags", board.placed
      ? board.ships.map((ship) => (ship.sunk ? tag(`${capital(ship.name)} sunk`, "bad") : tag(capital(ship.name))))
      : tag("Placing the fleet")));
  })),
  note("Dots are misses and bursts are hits.", !finished && " A ship stays hidden until it sinks."),
];
