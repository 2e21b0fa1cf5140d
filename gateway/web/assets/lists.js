// Keeps a page fresh without a reload, and switches its panels.
//
// The page asks for itself again and swaps each [data-fresh] element that has changed, so only the server ever
// draws it. It does so on each event of the stream in [data-follow], or every [data-poll] seconds. Where
// data-fresh has a value, the element is swapped only when that value changes.

import { showTimes } from "./site.js";

const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));
const fingerprint = (element) => element.dataset.fresh || element.outerHTML.replace(/(<time datetime="[^"]*").*?<\/time>/g, "$1");

function swap(old, fresh) {
  const focused = old.contains(document.activeElement) && document.activeElement;
  const scrolled = [...old.querySelectorAll(".scroll[id]")].map((box) => [box.id, box.scrollLeft, box.scrollTop]);
  old.replaceWith(fresh);
  for (const [id, left, top] of scrolled) document.getElementById(id)?.scrollTo(left, top);
  if (focused) {
    const same = (e) => e.tagName === focused.tagName && e.id === focused.id && e.href === focused.href;
    [...fresh.querySelectorAll("a, button, [tabindex]")].find(same)?.focus({ preventScroll: true });
  }
}

let asked = 0;
let shown = 0;

/** Brings the page up to date. An answer that a later one has overtaken is dropped. */
export async function refresh() {
  const turn = ++asked;
  const answer = await fetch(location.href);
  if (!answer.ok) throw new Error(answer.statusText);
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  if (turn < shown) return;
  shown = turn;
  for (const old of document.querySelectorAll("[data-fresh]")) {
    const fresh = page.getElementById(old.id);
    if (fresh && fingerprint(fresh) !== fingerprint(old)) swap(old, fresh);
  }
  showTimes();
}

let stale = false;
let busy = false;

// However often things change, the page is fetched at most once a second. A failure is tried again.
async function changed() {
  stale = true;
  if (busy) return;
  busy = true;
  while (stale && !document.hidden) {
    stale = false;
    await refresh().catch(() => ((stale = true), pause(4)));
    await pause(1);
  }
  busy = false;
}

// A hidden tab holds no stream: a browser allows a site only six connections.
function follow(address) {
  let stream;
  const connect = () => {
    stream?.close();
    if (document.hidden) return;
    stream = new EventSource(address);
    stream.addEventListener("lobby", changed);
    // A browser reconnects by itself after a dropped connection, but not after an answer such as 503.
    stream.onerror = ({ target }) => target.readyState === EventSource.CLOSED && setTimeout(connect, 5000);
  };
  document.addEventListener("visibilitychange", connect);
  connect();
}

async function poll() {
  for (let polled; (polled = document.querySelector("[data-poll]")); changed()) await pause(polled.dataset.poll);
}

const followed = document.querySelector("[data-follow]");
if (followed) follow(followed.dataset.follow);
poll();

for (const chosen of document.querySelectorAll(".chips > [aria-current]")) {
  const row = chosen.parentElement;
  row.scrollLeft = chosen.offsetLeft + (chosen.offsetWidth - row.clientWidth) / 2;
}

document.addEventListener("click", ({ target }) => {
  const chosen = target.closest("[data-panels] > button");
  for (const button of chosen?.parentElement.children ?? []) {
    button.ariaPressed = button === chosen;
    document.getElementById(button.getAttribute("aria-controls")).hidden = button !== chosen;
  }
});
