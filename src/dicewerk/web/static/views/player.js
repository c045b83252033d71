// The buttons that play a series: slowly at first, and then faster and faster.

import { announce, h, svg } from "../dom.js";
import { say } from "../language.js";

const FIRST_MILLISECONDS = 1100;
const LEAST_MILLISECONDS = 60;
const SPEEDING_UP = 0.89;
const ICONS = {
  play: "M7 4l13 8-13 8z",
  pause: "M6 4h4v16H6zM14 4h4v16h-4z",
  again: "M12 2v3a8 8 0 1 1-8 8h3a5 5 0 1 0 5-5v3L6 6.5z",
  step: "M1 11h4V7h2.5v4h4v2.5h-4v4H5v-4H1zM18 4h3v16h-3V8l-4 2V7z",
  end: "M2 5l8 7-8 7zM10 5l8 7-8 7zM19 5h3v14h-3z",
  fullScreen: "M3 3h7v3H6v4H3zM14 3h7v7h-3V6h-4zM3 14h3v4h4v3H3zM18 14h3v7h-7v-3h4z",
};

/** Give a button one of the icons, with its name. */
export function dress(button, icon) {
  const key = `player.${icon}`;
  if (button.dataset.name !== key)
    button.replaceChildren(svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[icon] })));
  button.dataset.name = key;
  button.ariaLabel = button.title = say(key);
  return button;
}

export class Player {
  #last = -1; // the last frame's place
  #timer = null;
  frame = 0;

  /** `onFrame` draws `frame`, and `describe` words it. */
  constructor({ onFrame, describe }) {
    Object.assign(this, { onFrame, describe });
    const control = (onclick) => h("button", { type: "button", onclick });
    this.toggle = control(() => (this.#timer ? this.#stopAt(this.frame) : this.play()));
    this.step = control(() => this.#stopAt(this.#next));
    this.end = control(() => this.#stopAt(this.#last));
    this.slider = h("input", { type: "range", min: 0, oninput: () => this.#stopAt(Number(this.slider.value)) });
    this.load(0);
  }

  get isAtEnd() {
    return this.frame === this.#last;
  }

  /** Stand at the last of this many frames. */
  load(frames) {
    this.#pause();
    this.frame = this.slider.max = this.#last = frames - 1;
    for (const control of [this.toggle, this.step, this.end]) control.disabled = !frames;
    this.translate();
  }

  /** It goes on from where it stands, and from the end it starts again. */
  play() {
    const frame = this.#next;
    const delay = Math.max(LEAST_MILLISECONDS, FIRST_MILLISECONDS * SPEEDING_UP ** frame);
    if (frame === this.#last) return this.#stopAt(frame);
    // Nobody watches while another view is open.
    this.#timer = setTimeout(() => (this.toggle.offsetParent ? this.play() : this.#stopAt(frame)), delay);
    this.#show(frame);
  }

  translate() {
    dress(this.toggle, this.#timer ? "pause" : this.isAtEnd && this.#last >= 0 ? "again" : "play");
    dress(this.step, "step");
    dress(this.end, "end");
    this.slider.ariaLabel = say("player.slider");
    this.slider.value = this.frame;
  }

  get #next() {
    return this.isAtEnd ? 0 : this.frame + 1;
  }

  #pause() {
    clearTimeout(this.#timer);
    this.#timer = null;
  }

  #stopAt(frame) {
    this.#pause();
    this.#show(frame);
    announce(this.describe());
  }

  #show(frame) {
    this.frame = frame;
    this.translate();
    this.onFrame();
  }
}
