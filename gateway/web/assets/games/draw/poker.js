import { h, s } from "../dom.js";
import { capital, label, note, number, picture, range, table, tag, who, words } from "../parts.js";

const HIDDEN = "??";
const RANKS = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };
const SUITS = {
  s: ["spades", "M0-10C4-5 10-2 10 3c0 5-6 6-9 2l2 6h-6l2-6c-3 4-9 3-9-2 0-5 6-8 10-13z"],
  h: ["hearts", "M0 10C-4 5-10 1-10-4c0-7 9-7 10-1 1-6 10-6 10 1 0 5-6 9-10 14z"],
  d: ["diamonds", "M0-11 9 0 0 11-9 0z"],
  c: ["clubs", "M-3-2a5 5 0 1 1 6 0 5 5 0 1 1-2 6l2 7h-6l2-7a5 5 0 1 1-2-6z"],
};

function card(code) {
  const face = (classes, name, ...children) =>
    picture(`g-card.${classes}`, [0, 0, 50, 70], name, s("rect.paper", { x: 1, y: 1, width: 48, height: 68, rx: 6 }), children);
  if (!code) return face("undealt", "not dealt");
  if (code === HIDDEN) {
    return face("back", "a hidden card", s("rect.pattern", { x: 5, y: 5, width: 40, height: 60, rx: 3 }),
      s("path.lattice", { d: "M25 13l13 22-13 22-13-22zM25 25l6 10-6 10-6-10z" }));
  }
  const [rank, suit] = code, [name, d] = SUITS[suit];
  return face(name, `${RANKS[rank] ?? rank} of ${name}`,
    label(17, 18, rank === "T" ? "10" : rank), s("path.suit", { d, transform: "translate(30 48) scale(1.3)" }));
}

const cards = (codes) => h("span.g-cards", codes.map(card));

export const side = (view, { id }) => `${number(view.chips[id])} chips`;

function deed({ action, amount, all_in: allIn }) {
  if (allIn && action !== "fold") return `goes all in for ${number(amount)}`;
  return { raise: `raises to ${number(amount)}`, call: `calls ${number(amount)}`, check: "checks", fold: "folds" }[action] ?? `posts ${number(amount)}`;
}

function outcome(hand, players) {
  const winner = players.find(({ id }) => id === hand.winner);
  if (!winner) return `The pot of ${number(hand.pot)} is split`;
  return `${winner.name} wins ${number(hand.pot)}${hand.showdown ? ` with ${words(hand.hands[winner.id])}` : ""}`;
}

/** The hand that the last action ended. The view has already moved on to the next. */
const justEnded = (view, before) => before && view.match_history[before.match_history.length];

export function say(view, { before, players }) {
  const ended = justEnded(view, before);
  const event = (ended?.actions ?? view.hand_history)[before.hand_history.length];
  if (ended) return `${deed(event)}. ${outcome(ended, players)}`;
  return deed(event) + (view.phase === before.phase ? "" : `. The ${view.phase} is dealt`);
}

export function draw(view, { before, players }) {
  const ended = justEnded(view, before), hand = ended ?? view;
  const seat = (player) => {
    const last = (ended?.actions ?? view.hand_history).findLast((event) => event.player === player.id);
    const status = ended?.hands ? words(ended.hands[player.id]) : last && (ended || last.phase === view.phase) && deed(last);
    return h("div.g-hand", { class: last?.action === "fold" && "folded" }, cards(hand.hole_cards[player.id]),
      h("div", h("p", who(player)), h("p", `${number(hand.chips[player.id])} chips`),
        h("p.g-tags", hand.dealer === player.id && tag("Dealer"), status && tag(capital(status)))));
  };
  return [
    h("div.g-felt", seat(players[0]),
      h("div.g-middle", cards(range(5).map((i) => hand.community_cards[i])),
        h("p.g-pot", ended ? outcome(ended, players) : `Pot ${number(view.pot)}`)),
      seat(players[1])),
    note(`Hand ${ended?.hand ?? view.hand_number} of ${view.max_hands}`,
      !ended && ` · ${words(view.phase).replace(" ", "-")} · blinds ${view.small_blind}/${view.big_blind}`),
    table("Finished hands", ["Hand", ...players.map(who), "Result"], view.match_history.toReversed().map((past) =>
      [past.hand, ...players.map(({ id }) => cards(past.hole_cards[id])), outcome(past, players)])),
  ];
}
