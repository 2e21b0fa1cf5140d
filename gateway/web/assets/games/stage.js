// Shows one frame of a game: the drawing, the move list and the players' reasoning.
//
// A game's module in draw/ exports:
//   draw(view, scene)   the nodes that show a view
//   say(view, scene)    the action that led to the view, in the game's own words
//   side(view, player)  optional: a few words to stand under a player's name
//   atOnce(view)        optional: true while all act at once, so that it is nobody's turn
//   compact             optional: true if moves are short enough to stand two to a line
//   count(at)           optional: the number that stands before a move, if that is not its place in the list
// A scene is {players, views, at, before, actor, action, finished}. views[at] is the view, and before the one
// ahead of it. actor is the player who acted, if one did. action is what they sent, once the game is over.
import { fill, h } from "./dom.js";
import { note, who } from "./parts.js";

const EVERYONE = -1;

/** For a game with no module. */
export const plain = { draw: (view) => h("pre.g-text", view.text), say: (_, { actor }) => (actor ? "moves" : "verdict") };

export class Stage {
  constructor(root, game, replay) {
    this.root = root;
    this.game = game;
    this.finished = replay.finished;
    this.players = replay.players.map((player, seat) => ({ ...player, seat }));
    this.views = [replay.initial_state];
    this.moves = [];
    this.list = this.part("moves");
    this.list.classList.toggle("compact", Boolean(game.compact));
    fill(this.list);
    for (const move of replay.moves) this.add(move);
  }

  part(name) {
    return this.root.querySelector(`[data-part="${name}"]`);
  }

  scene(at) {
    const { players, views, finished } = this, move = this.moves[at - 1];
    return { players, views, finished, at, before: views[at - 1], actor: players[move?.seat], action: move?.move };
  }

  /** A move in words, without its player's name. */
  describe(at) {
    const { kind, seat } = this.moves[at - 1];
    if (kind === "resign") return "resigns";
    if (kind === "timeout") return seat === EVERYONE ? "Time runs out for everyone" : "runs out of time";
    if (kind === "void") return "The game is called off";
    return this.game.say(this.views[at], this.scene(at)) + (kind === "default" ? " (out of time)" : "");
  }

  add(move) {
    this.moves.push(move);
    this.views.push(move.board_state);
    const at = this.moves.length, actor = this.players[move.seat];
    this.list.append(h("li", h("button", { type: "button", tabindex: -1, "data-at": at },
      h("span.g-count", this.game.count?.(at) ?? at),
      h("span", actor && [who(actor), " "], this.describe(at)))));
  }

  show(at) {
    const view = this.views[at];
    this.draw(view, this.scene(at));
    this.part("text").textContent = view.text;
    this.showPlayers(view, at);
    this.showReasoning(at);
    this.markMove(at);
    this.root.dataset.at = at;
  }

  /** What the reader has opened, and has the focus on, outlasts the frame. */
  draw(view, scene) {
    const board = this.part("board");
    const folds = () => [...board.querySelectorAll("details")];
    const stops = () => [...board.querySelectorAll("summary, [tabindex]")];
    const open = new Map(folds().map((fold) => [fold.dataset.key, fold.open]));
    const focus = stops().indexOf(document.activeElement);
    try {
      fill(board, this.game.draw(view, scene));
    } catch (error) {
      reportError(error);
      fill(board, plain.draw(view));
    }
    for (const fold of folds()) fold.open = open.get(fold.dataset.key) ?? fold.open;
    stops()[focus]?.focus({ preventScroll: true });
  }

  showPlayers(view, at) {
    const over = this.finished && at === this.moves.length;
    for (const player of this.players) {
      const card = this.root.querySelector(`[data-seat="${player.seat}"]`);
      const toAct = view.current_seat === undefined ? view.current_player === player.id : view.current_seat === player.seat;
      card.classList.toggle("to-act", toAct && !over && !this.game.atOnce?.(view));
      card.querySelector(".g-side").textContent = this.game.side?.(view, player) ?? "";
    }
  }

  showReasoning(at) {
    const box = this.part("reasoning");
    box.parentElement.hidden = !this.moves.some((move) => move.reasoning);
    const latest = this.players
      .map((player) => [player, this.moves.findLast((move) => move.number <= at && move.seat === player.seat && move.reasoning)])
      .filter(([, move]) => move);
    fill(box, latest.length === 0 ? note("None yet at this point in the game.") : latest.map(([player, move]) =>
      h(`div.g-thought.seat${player.seat}`, { "aria-current": move.number === at && "step" },
        h("p", who(player), " ", h("span.g-note", this.describe(move.number))), h("blockquote", move.reasoning))));
  }

  /** The list is one stop for the Tab key, and scrolls without moving the page. */
  markMove(at) {
    const focused = this.list.contains(document.activeElement);
    const old = this.list.querySelector('[tabindex="0"]'), button = this.list.children[Math.max(at - 1, 0)]?.firstChild;
    old?.removeAttribute("aria-current");
    old?.setAttribute("tabindex", -1);
    if (!button) return;
    button.tabIndex = 0;
    if (at > 0) button.setAttribute("aria-current", "step");
    if (focused) button.focus({ preventScroll: true });
    this.list.scrollTop = button.offsetTop - (this.list.clientHeight - button.offsetHeight) / 2;
  }
}
