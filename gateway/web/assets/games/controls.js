// Step, scrub and autoplay, by button and by key.

/** Autoplay fits a game into about this long, within the limits on one step. */
const WHOLE_GAME = 45000, QUICKEST = 150, SLOWEST = 1400;

export class Controls {
  at = 0;
  timer = null;

  constructor(root) {
    this.bar = root.querySelector(".g-controls");
    this.scrub = this.bar.querySelector("input");
    this.speed = this.bar.querySelector("select");
    this.playButton = this.bar.querySelector('[data-do="play"]');
    const actions = {
      first: () => this.seek(0),
      back: () => this.seek(this.at - 1),
      play: () => this.play(this.timer === null),
      next: () => this.seek(this.at + 1),
      last: () => this.seek(this.last),
    };
    root.addEventListener("click", ({ target }) => {
      const { do: action, at } = target.closest("button")?.dataset ?? {};
      if (at) this.seek(Number(at));
      else actions[action]?.();
    });
    this.scrub.addEventListener("input", () => this.seek(this.scrub.valueAsNumber));
    document.addEventListener("keydown", (event) => {
      const { key, target } = event;
      if (event.altKey || event.ctrlKey || event.metaKey || target.matches("input, select, textarea")) return;
      if (target.scrollWidth > target.clientWidth && target.matches("pre, .g-table")) return;
      // Home and End scroll the page, unless the focus is on the controls or the moves.
      const ends = target.closest(".g-controls, .g-moves") ? { Home: "first", End: "last" } : {};
      const action = { ArrowLeft: "back", ArrowRight: "next", ...ends }[key];
      if (!action) return;
      event.preventDefault();
      actions[action]();
    });
  }

  get last() {
    return this.stage.moves.length;
  }

  /** Takes over a stage. A reader who had stepped back stays there. */
  attach(stage) {
    const following = !this.stage || this.at === this.last;
    this.stage = stage;
    this.bar.hidden = false;
    this.show(following ? this.last : this.at);
  }

  /** Adds a live move. Moves that arrive together are drawn once. */
  add(move) {
    if (this.at === this.last) this.at++;
    this.stage.add(move);
    this.due ??= setTimeout(() => {
      this.due = null;
      if (this.at === this.last) this.show(this.at);
      else this.showPlace();
    });
  }

  seek(at) {
    this.play(false);
    this.show(Math.max(0, Math.min(at, this.last)));
  }

  play(on) {
    clearTimeout(this.timer);
    this.timer = null;
    this.playButton.setAttribute("aria-pressed", on);
    if (!on) return;
    const step = Math.max(QUICKEST, Math.min(WHOLE_GAME / this.last, SLOWEST)) / Number(this.speed.value);
    this.timer = setTimeout(() => this.play(this.at < this.last), step);
    this.show(this.at === this.last ? 0 : this.at + 1);
  }

  show(at) {
    const arrived = at === this.last && this.at === at - 1;
    this.at = at;
    this.stage.show(at);
    this.showPlace();
    const name = this.stage.scene(at).actor?.name ?? "";
    const said = at === 0 ? "The start" : `${name} ${this.stage.describe(at)}`.trim();
    this.scrub.setAttribute("aria-valuetext", `${at} of ${this.last}: ${said}`);
    if (this.timer === null) this.stage.part("said").textContent = said;
    if (arrived && this.stage.finished) this.onEnd?.();
  }

  showPlace() {
    this.scrub.max = this.last;
    this.scrub.value = this.at;
    this.stage.part("place").textContent = `${this.at} / ${this.last}`;
    // aria-disabled, since a disabled button would drop the keyboard's focus.
    for (const [action, limit] of Object.entries({ first: 0, back: 0, next: this.last, last: this.last })) {
      this.bar.querySelector(`[data-do="${action}"]`).setAttribute("aria-disabled", this.at === limit);
    }
  }
}
