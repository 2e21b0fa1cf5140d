import { h } from "../dom.js";
import { capital, columns, count, fold, heading, listing, meter, note, panel, table, tag, who } from "../parts.js";

const PHASES = { build: "Building", review: "Reviewing", improve: "Improving", judging: "With the judge", finished: "Judged" };

export const atOnce = () => true;

export function side(view, { id }) {
  if (view.scores) return `${view.scores[id]} points`;
  return view.submitted[id] ? "Handed in" : PHASES[view.phase];
}

export function say(view, { before, actor, players }) {
  if (!actor) return view.scores ? `The judge gives ${players.map(({ id, name }) => `${name} ${view.scores[id]}`).join(", ")}` : "The judge gives no verdict";
  const entry = view.entries[actor.id], old = before.entries[actor.id];
  if (before.phase === "review") return entry.reviewed === before.round && !entry.review ? "sends no review" : "hands in a review";
  return entry.version > old.version ? `hands in version ${entry.version}` : "hands in";
}

function rubric(view, players) {
  const { rubric: criteria, verdict, scores } = view;
  const name = (criterion) => [capital(criterion.name), criterion.description && note(criterion.description)];
  if (!scores) return table("The rubric", ["Criterion", "Points"], criteria.map((criterion) => [name(criterion), criterion.points]));
  const mean = (seat, i) => verdict.orders.reduce((sum, order) => sum + order[seat].scores[i], 0) / verdict.orders.length;
  const cell = (seat, points, most, what) => h(`div.seat${seat}`, h("b", points), ` / ${most}`, meter(points, most, what));
  return table("The scores", ["Criterion", ...players.map(who)], [
    ...criteria.map((criterion, i) => [capital(criterion.name), ...players.map(({ seat }) => cell(seat, mean(seat, i), criterion.points, criterion.name))]),
    [h("b", "Total"), ...players.map(({ id, seat }) => cell(seat, scores[id], 100, "Total"))],
  ]);
}

function work(view, player, rival) {
  const { version, files = [] } = view.entries[player.id], { review, reviewed } = view.entries[rival.id];
  const comments = new Set(view.verdict?.orders?.map((order) => order[player.seat].comment));
  return panel(player,
    note(version > 0 ? `Version ${version}, ${count(files.length, "file")}` : "No files to show yet."),
    files.map(({ path, content }) => fold(`${player.seat}/${path}`, h("code", path), listing(content, path))),
    review && fold(`review ${player.seat}`, `${rival.name}'s review of version ${reviewed}`, h("blockquote", review)),
    [...comments].filter(Boolean).map((comment) => note(h("b", "Judge: "), comment)));
}

export const draw = (view, { players }) => [
  heading(`Build ${view.deliverable} `, tag(PHASES[view.phase] + (view.round > 0 && !view.verdict ? `, round ${view.round} of ${view.rounds}` : ""))),
  h("p.g-prose", view.mission),
  view.verdict?.unusable && note(`The judge's verdict could not be used (${view.verdict.unusable}), so the game is drawn.`),
  view.scores && rubric(view, players),
  columns(players.map((player) => work(view, player, players[1 - player.seat]))),
  !view.scores && rubric(view, players),
];
