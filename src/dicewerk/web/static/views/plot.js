// A chart that is cheap enough to draw many times a second. It takes its size and its letters from its element.

import { h, replace, svg } from "../dom.js";
import { lang } from "../language.js";

const LETTER_WIDTH = 0.6; // as a share of the font's size

/** Round numbers from `low` to `high`, at most `most` steps of at least `leastStep`. */
export function ticks(low, high, most, leastStep = 0) {
  const rough = Math.max((high - low) / Math.max(1, most), leastStep);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough * 0.999);
  const first = Math.ceil(low / step);
  const count = Math.floor(high / step) - first + 1;
  return Array.from({ length: Math.min(count, 200) || 0 }, (_, place) => (first + place) * step + 0);
}

export const tickText = (value, style = "decimal") =>
  value.toLocaleString(lang, { style, maximumSignificantDigits: 14 });
export const widthOf = (texts, em) => Math.max(1, ...texts.map((text) => text.length)) * em * LETTER_WIDTH;
export const path = (kind, steps) => svg("path", { class: kind, d: steps.join("") });
export const through = (points) => points.map(([x, y], place) => `${place ? "L" : "M"}${x},${y}`);
export const scale = (low, high, from, to) => (value) => from + ((value - low) / (high - low)) * (to - from);
export const label = (text, x, y, anchor = "middle") => svg("text", { x, y, "text-anchor": anchor }, text);

/** The grid lines and their labels. Each row is a height on the screen and its text. */
export const rowsView = (rows, left, right, em) => [
  path(
    "grid",
    rows.map(([y]) => `M${left},${y}H${right}`),
  ),
  rows.map(([y, text]) => label(text, left - em * 0.35, y + em * 0.35, "end")),
];

export class Plot {
  #frame = null;
  #size = null;

  /** `draw(frame, {width, height, em})` gives the parts of the picture. */
  constructor(title, draw) {
    this.draw = draw;
    this.figure = h("span", { class: "figure" });
    this.picture = svg("svg", { "aria-hidden": "true" });
    const area = h("div", { class: "area" }, this.picture);
    this.element = h("figure", { class: "plot" }, h("figcaption", {}, h("b", {}, title), this.figure), area);
    this.observer = new ResizeObserver(([{ contentRect: { width, height } }]) => {
      this.#size = width && height ? { width, height, em: parseFloat(getComputedStyle(area).fontSize) } : null;
      this.#paint();
    });
    this.observer.observe(area);
  }

  show(frame, figure = "") {
    this.#frame = frame;
    replace(this.figure, figure);
    this.#paint();
  }

  close() {
    this.observer.disconnect();
  }

  #paint() {
    if (this.#size && this.#frame !== null) replace(this.picture, this.draw(this.#frame, this.#size));
  }
}
