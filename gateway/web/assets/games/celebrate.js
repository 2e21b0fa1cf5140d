import { h } from "./dom.js";
import { range } from "./parts.js";

/** Throws confetti from the winner's card, unless the reader has asked for less motion. */
export function celebrate(root) {
  const card = root.querySelector(".g-player:has(.g-trophy)");
  if (!card || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const burst = h("div.g-confetti", { "aria-hidden": "true" }, range(36).map((i) => h(`i.seat${i % 6}`)));
  card.append(burst);
  const flights = [...burst.children].map((scrap) => {
    const x = (Math.random() - 0.5) * card.clientWidth * 0.7, turn = Math.random() * 720;
    return scrap.animate([
      { transform: "none", easing: "ease-out" },
      { transform: `translate(${x * 0.7}px, ${-20 - Math.random() * 60}px) rotate(${turn / 2}deg)`, opacity: 1, offset: 0.3, easing: "ease-in" },
      { transform: `translate(${x}px, ${60 + Math.random() * 90}px) rotate(${turn}deg)`, opacity: 0 },
    ], { duration: 1300 + Math.random() * 700, fill: "forwards" }).finished;
  });
  Promise.allSettled(flights).then(() => burst.remove());
}
