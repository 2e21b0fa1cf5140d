import { h, s } from "../dom.js";
import { capital, heading, note, number, table, tag, who } from "../parts.js";

const GOODS = ["gold", "wood", "stone"];
const DEEDS = { accept: "accepts", reject: "rejects", walk_away: "walks away" };
const share = (proposal, { seat }) => proposal[`player${seat + 1}`];
const worth = (view, proposal, player) => GOODS.reduce((sum, good) => sum + share(proposal, player)[good] * view.values[player.id][good], 0);
const deed = (turn, player) =>
  turn.proposal ? `asks for ${GOODS.map((good) => `${share(turn.proposal, player)[good]} ${good}`).join(", ")}` : DEEDS[turn.action];

export const atOnce = (view) => view.round === view.max_rounds;

export const side = (view, { id }) => (view.scores ? `${number(view.scores[id])} points` : view.opener === id ? "Opens" : "Replies");

export function say(view, { before, actor }) {
  const own = ({ move_history: turns }) => turns.filter((turn) => turn.player === actor.id);
  const turn = own(view)[own(before).length];
  return turn ? deed(turn, actor) : "seals a last action";
}

function split(view, proposal, players) {
  return h("div.g-split", GOODS.map((good) => {
    const [left, right] = players.map((player) => share(proposal, player)[good]), part = (100 * left) / view.pool[good];
    return [h("span", capital(good)), h("b", left),
      s("svg.g-meter", { role: "img", "aria-label": `${left} to ${players[0].name}, ${right} to ${players[1].name}` },
        s("rect.level.seat0", { width: `${part}%`, height: "100%" }),
        s("rect.level.seat1", { x: `${100 - (100 * right) / view.pool[good]}%`, width: `${(100 * right) / view.pool[good]}%`, height: "100%" })),
      h("b", right)];
  }));
}

function speech(view, turn, players) {
  const player = players.find(({ id }) => id === turn.player);
  return h(`li.g-speech.seat${player.seat}`, { class: player.seat === 1 && "reply" },
    h("p", who(player), ` ${deed(turn, player)} `, h("span.g-note", `round ${turn.round}`)),
    turn.message && h("blockquote", turn.message),
    h("p.g-tags", turn.sealed && tag("Sealed"),
      turn.clears_fallback === true && tag("Reaches the other's fallback", "good"),
      turn.clears_fallback === false && tag("Below the other's fallback", "bad")));
}

export function draw(view, { players }) {
  const offer = view.allocations ?? view.current_proposal;
  return [
    heading(view.allocations ? "The deal" : view.scores ? "No deal" : `On the table, round ${view.round} of ${view.max_rounds}`),
    offer ? [h("p.g-ends", players.map(who)), split(view, offer, players)]
      : note(`No offer stands. The pool is ${GOODS.map((good) => `${view.pool[good]} ${good}`).join(", ")}.`),
    view.values ? table("What each player kept secret", ["Secrets", ...players.map(who)], [
      ...GOODS.map((good) => [`Points per ${good}`, ...players.map(({ id }) => view.values[id][good])]),
      ["Points with no deal", ...players.map(({ id }) => number(view.fallbacks[id]))],
      ...(offer ? [["Points from this split", ...players.map((player) => h("b", number(worth(view, offer, player))))]] : []),
    ]) : note("What the goods are worth to each player is secret until the end."),
    view.move_history.length > 0 && [heading("Latest offers"),
      h("ol.g-talk", view.move_history.slice(-4).toReversed().map((turn) => speech(view, turn, players)))],
  ];
}
