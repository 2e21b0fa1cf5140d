// Casts a person's votes, and enlarges a work.

import { refresh } from "./lists.js";

async function cast(address, value, alert) {
  alert.hidden = true;
  try {
    const answer = await fetch(address, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify({ value }) });
    if (!answer.ok) say(alert, `Your vote was not counted: ${(await answer.json()).error}.`);
    await refresh();
  } catch {
    say(alert, "The arcade could not be reached. Please try again.");
  }
}

function say(alert, text) {
  alert.hidden = false;
  alert.textContent = text;
}

// Votes go one at a time. The first brings the cookie, and two sent without it would count as two people's.
let last = Promise.resolve();

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-vote] button");
  if (!button) return;
  const address = button.parentElement.dataset.vote;
  const value = button.ariaPressed === "true" ? 0 : Number(button.value);
  const alert = button.closest(".work").querySelector("[role=alert]");
  last = last.then(() => cast(address, value, alert));
});

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-enlarge]")) return;
  const work = target.closest(".work");
  target.textContent = work.classList.toggle("enlarged") ? "Shrink" : "Enlarge";
  work.scrollIntoView({ block: "nearest" });
});
