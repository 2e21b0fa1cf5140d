import { h, s } from "../dom.js";
import { capital, columns, fold, heading, listing, note, panel, picture, range, tag } from "../parts.js";

/** Each outcome has a shape as well as a colour. */
const OUTCOMES = {
  P: ["passed", "M5 10l4 4 6-8"], W: ["wrong", "M6 6l8 8m0-8-8 8"], E: ["crashed", "M10 5v6m0 4v.1"], T: ["too slow", "M9 5v6h5"],
};
const LANGUAGES = { python: "Python", javascript: "JavaScript" };

export const atOnce = () => true;

export const side = (view, { id }) => `${view.scores[id]} tests passed`;

export function say(view, { actor, players }) {
  if (actor) return `submits a solution to ${view.challenge.title}`;
  const [first, second] = view.move_history.slice(-2);
  return `Round ${first.round}: ${players[0].name} passes ${first.passed} tests, ${players[1].name} ${second.passed}`;
}

const test = (letter, i) => picture(`g-test.is${letter}`, [0, 0, 20, 20], `Test ${i + 1}: ${OUTCOMES[letter][0]}`,
  s("rect", { width: 20, height: 20, rx: 4 }), s("path", { d: OUTCOMES[letter][1] }));

function result(entry, player) {
  const letters = [...entry.tests];
  const tally = Object.entries(OUTCOMES).map(([letter, [name]]) => [letters.filter((l) => l === letter).length, name]);
  return panel(player, h("p.g-tests", letters.map(test)),
    note(tally.filter(([n]) => n > 0).map((pair) => pair.join(" ")).join(", "), ` · ${LANGUAGES[entry.language] ?? entry.language}`),
    entry.solution_error && h("p.g-error", entry.solution_error),
    entry.solution && listing(entry.solution, `${player.name}'s solution`));
}

const statement = ({ description, examples }) => [h("p.g-prose", description),
  listing(examples.map(({ input, output }) => `solve(${JSON.stringify(input)}) = ${JSON.stringify(output)}`).join("\n"), "Examples")];

export function draw(view, { players, views, finished }) {
  const judged = view.move_history.length / 2;
  const challenge = (round) => views.find((old) => old.current_round === round).challenge;
  const title = (round) => `Round ${round} of ${view.max_rounds}: ${challenge(round).title} `;
  const results = (round) => players.map((player) => result(view.move_history[2 * (round - 1) + player.seat], player));
  return [
    heading(title(view.current_round), tag(capital(view.challenge.difficulty))),
    statement(view.challenge),
    judged === view.current_round ? results(judged)
      : columns(players.map((player) => panel(player, h("p", tag(view.submitted[player.id] ? "Submitted" : "Writing"))))),
    !finished && note("The code is shown when the game is over."),
    range(view.current_round).slice(1).toReversed().map((round) => {
      const part = fold(`${round} after ${judged}`, title(round), statement(challenge(round)), results(round));
      part.open = round === judged;
      return part;
    }),
  ];
}
