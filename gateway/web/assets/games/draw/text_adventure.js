import { h, s } from "../dom.js";
import { capital, heading, label, meter, note, number, picture, tag } from "../parts.js";

const WIDTH = 124, HEIGHT = 92;
const STEPS = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] };

/** Each sign is its name in the key and its outline, about 16 across. */
const SIGNS = {
  hero: ["the player", "M-4-5a4 4 0 1 0 8 0 4 4 0 1 0-8 0M-7 8q0-8 7-8t7 8z"],
  monster: ["monster", "M-8-9l5 4h6l5-4v11L3 8h-6l-5-6zM-5-1l4 3h-4zM5-1 1 2h4z"],
  item: ["item", "M-4-6h8l4 5-8 9-8-9z"],
  chest: ["chests", "M-8-1q0-6 5-6h6q5 0 5 6zM-8 1h6v3h4V1h6v6H-8z"],
  lock: ["locked door", "M-6-1h2v-3a4 4 0 0 1 8 0v3h2v9H-6zM-2-1h4v-3a2 2 0 0 0-4 0z"],
};
const sign = (name, x, y) => s(`path.sign.${name}`, { d: SIGNS[name][1], transform: `translate(${x} ${y})` });

export const side = (view) => `${number(view.score)} points`;
export const say = (view) => (view.action ? `“${view.action}”` : "waits");

function passages({ x, y, exits }) {
  return exits.map(({ direction, to }) => {
    const [right, down] = STEPS[direction], reach = to ? 0.5 : 0.62;
    return s("path.passage", { d: `M${x * WIDTH} ${y * HEIGHT}l${right * WIDTH * reach} ${down * HEIGHT * reach}` });
  });
}

const locks = ({ x, y, exits }) => exits.filter((exit) => exit.lock).map(({ direction }) =>
  sign("lock", (x + STEPS[direction][0] / 2) * WIDTH, (y + STEPS[direction][1] / 2) * HEIGHT));

function chamber(room, here) {
  const signs = [here && "hero", room.monster && "monster", room.items && "item", room.chests && "chest"].filter(Boolean);
  const name = capital(room.name).split(" "), half = Math.ceil(name.length / 2);
  return s("g.room", { class: here ? "here" : room.unvisited && "unvisited", transform: `translate(${room.x * WIDTH} ${room.y * HEIGHT})` },
    s("rect", { x: -50, y: -34, width: 100, height: 68, rx: 9 }),
    [name.slice(0, half), name.slice(half)].map((line, i) => label(0, (signs.length > 0 ? -19 : -8) + i * 16, line.join(" "))),
    signs.map((kind, i) => sign(kind, (i - (signs.length - 1) / 2) * 22, 19)));
}

function map({ rooms, current_room: here }) {
  const span = (values, size, least) => {
    const low = Math.min(...values), high = Math.max(...values), extent = Math.max(high - low + 1.35, least) * size;
    return [((low + high) * size - extent) / 2, extent];
  };
  const [x, width] = span(rooms.map((room) => room.x), WIDTH, 4), [y, height] = span(rooms.map((room) => room.y), HEIGHT, 2.5);
  return picture("g-map", [x, y, width, height], `A map of ${rooms.length} rooms. The player is in the ${here}.`,
    rooms.map(passages), rooms.map((room) => chamber(room, room.name === here)), rooms.map(locks));
}

export function draw(view) {
  const { monster, prize_chest: prize } = view.rooms.find((room) => room.name === view.current_room);
  const health = (name, { health: now, max_health: most }) => [h("span", name), meter(now, most, name), h("b", `${now} / ${most}`)];
  return [
    map(view),
    h("p.g-key", Object.entries(SIGNS).map(([kind, [name]]) =>
      h("span", s("svg", { viewBox: "-10 -10 20 20", "aria-hidden": "true" }, sign(kind, 0, 0)), name)),
    view.rooms.some((room) => room.unvisited) && h("span", "Dashed rooms were still unseen.")),
    heading(capital(view.current_room)),
    h("p.g-prose", view.output || view.description),
    prize && note(`Hidden from the player: the right chest is the ${prize} one.`),
    h("div.g-gauges", health("Health", view), monster && health(capital(monster.name), monster)),
    h("p.g-tags", view.items?.map((item) => tag(item.name, item.kind === "relic" ? "good" : ""))),
    note(`${view.move_count} of ${view.max_moves} commands used.`),
  ];
}
