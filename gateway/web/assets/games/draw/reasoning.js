import { h } from "../dom.js";
import { capital, columns, count, fold, heading, panel, tag, who } from "../parts.js";

export const atOnce = () => true;

export const side = (view, { id }) => count(view.scores[id], "point");

export function say(view, { before, actor, players }) {
  const done = view.history[before.history.length], answer = (done ?? view.current_puzzle).answers?.[actor.id];
  if (!done) return answer ? `answers ${answer}` : "seals an answer";
  const right = players.filter(({ id }) => done.points_earned[id] > 0);
  return `answers ${answer}. Puzzle ${done.level}: ${["neither is", `${right[0]?.name} is`, "both are"][right.length]} right`;
}

const title = (puzzle) => `Puzzle ${puzzle.level} of ${puzzle.total}: ${puzzle.type}, ${count(puzzle.points, "point")}`;
const solution = (puzzle) => puzzle.correct_answer && h("p.g-solution", h("b", `Answer: ${puzzle.correct_answer}. `), puzzle.explanation);

function open(view, puzzle, players) {
  return [heading(title(puzzle)), h("p.g-prose", puzzle.prompt),
    columns(players.map((player) =>
      panel(player, h("p", puzzle.answers?.[player.id] || tag(view.answered[player.id] ? "Answer sealed" : "Thinking"))))),
    solution(puzzle)];
}

function solved(puzzle, players, prompt) {
  return [h("p.g-prose", prompt),
    columns(players.map((player) => {
      const points = puzzle.points_earned[player.id];
      return panel(player, h("p", puzzle.answers[player.id], " ", points > 0 ? tag(`Right, +${points}`, "good") : tag("Wrong", "bad")));
    })),
    solution(puzzle)];
}

export function draw(view, { players, views }) {
  // A live view leaves out old prompts, which earlier frames still hold.
  const past = (puzzle) => solved(puzzle, players,
    puzzle.prompt ?? views.find((old) => old.current_puzzle?.index === puzzle.index).current_puzzle.prompt);
  const earlier = view.current_puzzle ? view.history : view.history.slice(0, -1), last = view.history.at(-1);
  return [
    view.current_puzzle ? open(view, view.current_puzzle, players) : [heading(title(last)), past(last)],
    earlier.length > 0 && heading("Earlier puzzles"),
    earlier.toReversed().map((puzzle) => {
      const right = players.filter(({ id }) => puzzle.points_earned[id] > 0);
      return fold(puzzle.index, [`${puzzle.level}. ${capital(puzzle.type)}: `,
        right.length > 0 ? ["solved by ", right.map((player, i) => [i > 0 && " and ", who(player)])] : "unsolved"], past(puzzle));
    }),
  ];
}
