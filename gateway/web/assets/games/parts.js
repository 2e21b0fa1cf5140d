// Pieces that several games are drawn with.
import { h, s } from "./dom.js";

export const range = (n) => Array.from({ length: n }, (_, i) => i);
export const words = (name) => name.replaceAll("_", " ");
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const number = (n, decimals = 0) =>
  Number(n).toLocaleString("en-US", { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
export const signed = (n, decimals = 0) => (n < 0 ? "−" : "+") + number(Math.abs(n), decimals);
export const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;

/** A drawing. Its label is what a screen reader says in its place. */
export const picture = (classes, box, label, ...children) =>
  s(`svg.${classes}`, { viewBox: box.join(" "), role: "img", "aria-label": label }, children);

/** Text in a drawing, centred on a point. */
export const label = (x, y, text, classes = "") => s(`text.${classes}`, { x, y }, String(text));

/** A player's name, in the colour of their seat. */
export const who = (player) => h(`span.g-who.seat${player.seat}`, h("bdi", player.name));

export const tag = (text, tone = "") => h(`span.g-tag.${tone}`, text);
export const note = (...children) => h("p.g-note", children);
export const heading = (...children) => h("h3.g-heading", children);
export const columns = (...children) => h("div.g-columns", children);
export const panel = (player, ...children) => h(`div.g-panel.seat${player.seat}`, heading(who(player)), children);

/** Source code or other text whose lines matter. It scrolls, so it takes the keyboard's focus. */
export const listing = (text, name) => h("pre.g-code", { tabindex: 0, role: "group", "aria-label": name }, text);

/** A part that opens. Its key keeps it open when the next frame is drawn. */
export const fold = (key, summary, ...children) => h("details.g-fold", { "data-key": key }, h("summary", summary), children);

export function table(name, head, rows) {
  if (rows.length === 0) return null;
  return h("div.g-table", { tabindex: 0, role: "group", "aria-label": name },
    h("table",
      h("thead", h("tr", head.map((cell) => h("th", { scope: "col" }, cell)))),
      h("tbody", rows.map(([first, ...rest]) => h("tr", h("th", { scope: "row" }, first), rest.map((cell) => h("td", cell)))))));
}

/** A bar that is filled to value out of max. */
export const meter = (value, max, name) =>
  s("svg.g-meter", { role: "img", "aria-label": `${name}: ${value} of ${max}` },
    s("rect.track", { width: "100%", height: "100%" }),
    s("rect.level", { width: `${Math.max(0, Math.min(100, (100 * value) / max))}%`, height: "100%" }));

/** Up to five round values from low to high. */
function ticks(low, high) {
  const least = Math.max((high - low) / 5, 1), unit = 10 ** Math.floor(Math.log10(least));
  const step = [1, 2, 5, 10].find((n) => n * unit >= least) * unit;
  return range(6).map((i) => (Math.ceil(low / step) + i) * step).filter((value) => value < high);
}

/** A line chart of [{values, classes}], steps wide. A mark is a step at which a rule is drawn. */
export function chart(name, lines, { steps, width, height, axis, mark }) {
  const all = lines.flatMap((line) => line.values);
  const margin = (Math.max(...all) - Math.min(...all)) * 0.08 || all[0] * 0.01 || 1;
  const low = Math.min(...all) - margin, high = Math.max(...all) + margin, left = axis ? 72 : 4;
  const x = (step) => left + ((width - left - 6) * step) / steps;
  const y = (value) => 8 + ((height - 16) * (high - value)) / (high - low);
  return picture("g-chart", [0, 0, width, height], name,
    axis && ticks(low, high).map((value) => [
      s("path.rule", { d: `M${left} ${y(value)}H${width}` }), label(left - 6, y(value), axis(value), "end")]),
    mark !== undefined && s("path.rule", { d: `M${x(mark)} 0V${height}` }),
    lines.map(({ values, classes }) => s(`g.${classes}`,
      s("polyline.line", { points: values.map((value, step) => `${x(step)},${y(value)}`).join(" ") }),
      s("circle.tip", { cx: x(values.length - 1), cy: y(values.at(-1)), r: 3 }))));
}
