// The page of one game: live until it ends, and then its replay.
import { celebrate } from "./celebrate.js";
import { Controls } from "./controls.js";
import { follow, load, persist, sleep } from "./feed.js";
import { plain, Stage } from "./stage.js";

const root = document.querySelector("[data-game]");
const { game: id, module } = root.dataset;

function connected(ok) {
  root.querySelector('[data-part="offline"]').hidden = ok;
}

/** The server writes the result, the ratings and the pot. This takes them from a fresh copy of the page. */
async function refreshFacts() {
  const answer = await fetch(`/games/${id}`, { cache: "no-store" });
  if (!answer.ok) throw new Error(`the page answered ${answer.status}`);
  const fresh = new DOMParser().parseFromString(await answer.text(), "text/html");
  for (const part of fresh.querySelectorAll("[data-fresh]")) {
    const old = document.getElementById(part.id);
    if (!old.isEqualNode(part)) old.replaceWith(part);
  }
}

const drawing = module ? import(module).catch(() => plain) : plain;
let replay = await persist(() => load(id), connected);
const game = await drawing;
const controls = new Controls(root);
controls.onEnd = () => celebrate(root);
root.classList.toggle("drawn", game !== plain);
controls.attach(new Stage(root, game, replay));

if (!replay.finished) {
  await follow(id, replay.moves.length, (move) => controls.add(move), connected);
  replay = await persist(() => load(id), connected);
  controls.attach(new Stage(root, game, replay));
}
if (root.querySelector(".g-live")) await persist(refreshFacts, connected);
root.classList.add("replay");
celebrate(root);

// A prize is paid some time after the end: within seconds on a dev chain, and up to an hour later elsewhere.
for (let pause = 1000; root.querySelector("[data-pending]"); pause = Math.min(pause * 1.5, 60000)) {
  await sleep(pause);
  if (!document.hidden) await persist(refreshFacts, connected);
}
