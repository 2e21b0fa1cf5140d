// What every page does: keep times current, and copy text on request.

const units = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
const relative = new Intl.RelativeTimeFormat("en");
const local = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

const styles = {
  local: (date) => local.format(date),
  relative(date, ahead) {
    if (ahead <= 0 && ahead > -60) return "just now";
    const [unit, size] = units.find(([, size]) => Math.abs(ahead) >= size) ?? units.at(-1);
    return relative.format(Math.trunc(ahead / size), unit);
  },
  countdown(date, ahead) {
    const left = Math.max(0, Math.ceil(ahead));
    const parts = units.map(([unit, size], i) => `${Math.floor((i ? left % units[i - 1][1] : left) / size)}${unit[0]}`);
    const first = units.findIndex(([, size]) => left >= size);
    return first < 0 ? "0s" : parts.slice(first, first + 3).join(" ");
  },
};

/** Rewrites every <time data-time="relative|local|countdown">. */
export function showTimes() {
  for (const time of document.querySelectorAll("time[data-time]")) {
    const date = new Date(time.dateTime);
    const text = styles[time.dataset.time](date, (date - Date.now()) / 1000);
    if (time.textContent !== text) time.textContent = text;
    time.title ||= local.format(date);
  }
}
showTimes();
setInterval(showTimes, 1000);

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const code = button.parentElement.querySelector("code");
  try {
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = "Copied";
  } catch {
    // Plain HTTP has no clipboard.
    getSelection().selectAllChildren(code);
    button.textContent = "Selected";
  }
  setTimeout(() => (button.textContent = "Copy"), 1500);
});
