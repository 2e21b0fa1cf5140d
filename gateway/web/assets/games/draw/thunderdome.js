import { h, s } from "../dom.js";
import { count, heading, label, note, picture, tag, who } from "../parts.js";

const fighter = (view, seat) => ({ seat, name: view.fighters[seat].name || `Fighter ${view.fighters[seat].symbol}` });
const decided = (duel) => duel?.rounds.filter((round) => round.winner !== undefined) ?? [];
const same = (one, other) => one && other && one.attacker === other.attacker && one.defender === other.defender;

export const atOnce = (view) => view.phase !== "duel";

export function side(view, { seat }) {
  const { symbol, standing, duels_won: won } = view.fighters[seat];
  return `${symbol} · ${standing ? `${count(won, "duel")} won` : "out"}`;
}

/** How the duel that was on before an action has moved on, if it has. */
function ruling(view, before) {
  const duel = same(view.duel, before.duel) ? view.duel : view.last_duel;
  if (duel?.winner !== undefined) return `${fighter(view, duel.winner).name} wins the duel`;
  const rounds = decided(duel);
  return rounds.length > decided(before.duel).length ? `Round ${rounds.length} goes to ${fighter(view, rounds.at(-1).winner).name}` : "";
}

export function say(view, { before, actor, action }) {
  if (before.phase === "persona") return "chooses a persona";
  if (before.phase === "duel") {
    const duel = same(view.duel, before.duel) ? view.duel : view.last_duel;
    const line = actor && duel.rounds.flatMap((round) => round.lines ?? []).findLast(({ seat }) => seat === actor.seat);
    return [actor && (line?.text ? "speaks" : "is silent"), ruling(view, before)].filter(Boolean).join(". ");
  }
  const { ready, last_move: last } = view.fighters[actor.seat], move = ready ? action?.move : last;
  const chosen = typeof move === "string" ? move.replace(/^(move|attack|wait)/i, (verb) => `${verb.toLowerCase()}s`) : "seals a move";
  if (!view.duel) return chosen;
  return `${chosen}. ${view.duel.by_bell ? "The bell rings: " : ""}${fighter(view, view.duel.attacker).name} duels ${fighter(view, view.duel.defender).name}`;
}

function arena(view) {
  const centre = (seat) => view.fighters[seat].position.map((n) => n * 40 + 20).toReversed();
  const standing = view.fighters.flatMap((one, seat) => (one.standing ? seat : []));
  return picture("g-arena", [0, 0, view.width * 40, view.height * 40],
    `The arena. ${standing.map((seat) => `${fighter(view, seat).name} is at row ${view.fighters[seat].position.join(", column ")}.`).join(" ")}`,
    view.board.map((cells, row) => [...cells].map((cell, column) =>
      s(cell === "#" ? "rect.wall" : "rect.floor", { x: column * 40 + 1, y: row * 40 + 1, width: 38, height: 38, rx: 4 }))),
    view.duel && s("path.clash", { d: `M${centre(view.duel.attacker)}L${centre(view.duel.defender)}` }),
    standing.map((seat) => s(`g.fighter.seat${seat}`, { transform: `translate(${centre(seat)})` },
      s("circle", { r: 16 }), label(0, 0, view.fighters[seat].symbol))));
}

const roster = (view) => h("ul.g-roster", view.fighters.map(({ symbol, persona, standing, beaten_by: victor }, seat) =>
  h("li", h("p", who(fighter(view, seat)), " ", tag(symbol), " ",
    !standing && tag(victor === undefined ? "Out" : `Beaten by ${view.fighters[victor].symbol}`, "bad")),
  standing && note(persona))));

function transcript(view, duel) {
  const speech = (round, line) => h(`li.g-speech.seat${line.seat}`, { class: line.seat === duel.defender && "reply" },
    h("p", who(fighter(view, line.seat)), " ",
      line.points !== undefined && tag(count(line.points, "point")), " ", round.winner === line.seat && tag("Wins the round", "good")),
    line.text ? h("blockquote", line.text) : note("Silence."),
    [...new Set(line.comments)].filter(Boolean).map((comment) => note(`Judge: ${comment}`)));
  return [
    heading(duel.winner === undefined ? "Duel: " : "Last duel: ", who(fighter(view, duel.attacker)), " against ", who(fighter(view, duel.defender))),
    duel.rounds.map((round, i) => [
      note(`Round ${i + 1}`, round.note && `, decided by the seed because ${round.note}`),
      h("ol.g-talk", round.lines?.map((line) => speech(round, line))),
    ]),
  ];
}

export function draw(view) {
  const duel = view.duel ?? view.last_duel;
  return [
    view.theme && h("p", h("b", "Theme: "), view.theme),
    h("div.g-columns", h("div", arena(view),
      view.phase === "persona" && note("The fighters are choosing who they are."),
      view.phase === "roam" && note(`Turn ${view.roam_turn}. The bell rings in ${count(view.bell_in, "turn")}.`)), roster(view)),
    duel && transcript(view, duel),
  ];
}
