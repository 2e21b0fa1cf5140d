import { s } from "../dom.js";
import { picture, range } from "../parts.js";

const ANGLES = { right: 0, down: 90, left: 180, up: 270 };
const centre = ([row, column]) => `${column * 40 + 20},${row * 40 + 20}`;

export const atOnce = () => true;

export const side = (view, { id }) => (view.cycles[id].crashed ? "Crashed" : `Heading ${view.cycles[id].heading}`);

export function say(view, { actor, players, finished }) {
  const own = view.cycles[actor.id], rival = players[1 - actor.seat], other = view.cycles[rival.id];
  if (own.steered && !own.crashed && !other.crashed) return own.sealed_move ? `goes ${own.sealed_move}` : "seals a move";
  const goes = (cycle) => `goes ${cycle.heading}${cycle.crashed ? " and crashes" : ""}`;
  return goes(own) + (finished && !other.crashed ? "" : `; ${rival.name} ${goes(other)}`);
}

function cycle({ trail, head, heading, crashed, sealed_move: sealed }, { seat }) {
  const facing = (way) => `translate(${centre(head)}) rotate(${ANGLES[way]})`;
  return s(`g.seat${seat}`,
    s("polyline.glow", { points: trail.map(centre).join(" ") }),
    s("polyline.trail", { points: trail.map(centre).join(" ") }),
    sealed && s("path.intent", { d: "M30-9l10 9-10 9", transform: facing(sealed) }),
    s("path.rider", { d: "M18 0l-32 15 7-15-7-15z", transform: facing(heading) }),
    crashed && s("path.crash", { d: "M22-19l4 11 11-4-5 11 9 7-12 1v12l-8-9-9 7 2-11-11-4 11-5-3-11 8 5z", transform: facing(heading) }));
}

export function draw(view, { players }) {
  const width = view.width * 40, height = view.height * 40;
  return picture("g-board.g-tron", [-14, -14, width + 28, height + 28],
    `Tron, round ${view.round}. ${players.map((player) => `${player.name}: ${side(view, player)}.`).join(" ")}`,
    s("rect.wall", { x: -14, y: -14, width: width + 28, height: height + 28 }),
    s("rect.floor", { width, height }),
    s("path.lines", { d: [...range(view.height).map((i) => `M0 ${i * 40}H${width}`), ...range(view.width).map((i) => `M${i * 40} 0V${height}`)].join("") }),
    view.walls.map(([row, column]) => s("rect.wall", { x: column * 40 + 2, y: row * 40 + 2, width: 36, height: 36, rx: 4 })),
    players.map((player) => cycle(view.cycles[player.id], player)));
}
