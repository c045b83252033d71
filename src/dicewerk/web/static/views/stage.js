// Where a series or the lab is watched: its charts at one frame, and its test once the series is whole.

import { h, named, replace } from "../dom.js";
import { lang, say, shown } from "../language.js";
import { reportView } from "../results.js";
import { originBadge } from "../source.js";
import { drawBars, drawTrend } from "./growing-charts.js";
import { Player } from "./player.js";
import { Plot } from "./plot.js";

const LONG_TITLE = 50;

const RECENT_ROLLS = 6;
const MOST_IN_A_ROW = 5;

function legendView({ panels, trends }) {
  const has = {
    observed: true,
    hits: panels.some((panel) => panel.marked),
    exact: panels.some((panel) => panel.chances),
    normal: panels.some((panel) => panel.curve),
    band: trends.some((trend) => trend.band.length),
  };
  const words = (kind) => say(kind === "observed" && has.normal ? "legend.density" : `legend.${kind}`);
  const kinds = Object.keys(has).filter((kind) => has[kind]);
  return h(
    "ul",
    { class: "legend" },
    kinds.map((kind) => h("li", { class: kind }, words(kind))),
  );
}

function rowView(kind, plots) {
  const row = h(
    "div",
    { class: `plots ${kind}` },
    plots.map((plot) => plot.element),
  );
  const lines = Math.ceil(plots.length / MOST_IN_A_ROW);
  row.style.setProperty("--columns", Math.ceil(plots.length / lines));
  return plots.length > 0 && row;
}

export class Stage {
  #answer = null; // in both languages
  #bars = [];
  #trends = [];

  /** `name` is that of the files which are saved. */
  constructor(name) {
    this.name = name;
    this.player = new Player({ onFrame: () => this.#showFrame(), describe: () => this.#describe() });
    this.counter = h("p", { class: "counter" });
    this.verdict = h("p", { class: "test" });
    this.element = h("section", { class: "growth card", ...named("stage") });
    this.report = h("section", { class: "card stack results", hidden: true, ...named("results") });
  }

  /** Show something else in place of a series. */
  say(...content) {
    this.#answer = null;
    this.#closePlots();
    this.player.load(0);
    this.report.hidden = true;
    replace(this.report);
    replace(this.element, h("div", { class: "message" }, content));
  }

  /** Stand at the end of this series. */
  show(answer) {
    this.#answer = answer;
    this.player.load(this.#film.rolls.length);
    this.translate();
  }

  translate() {
    this.player.translate();
    if (!this.#answer) return;
    const film = this.#film;
    const plot = (draw) => (part) => new Plot(part.title, (frame, size) => draw(part, film.rolls, frame, size));
    this.#closePlots();
    this.#bars = film.panels.map(plot(drawBars));
    this.#trends = film.trends.map(plot(drawTrend));
    const remarks = [...new Set(film.panels.flatMap((panel) => panel.remarks))].join(" ");
    replace(
      this.element,
      h("header", {}, h("h2", { class: film.title.length > LONG_TITLE ? "long" : "" }, film.title), this.player.slider, this.counter),
      h("div", { class: "scene" }, rowView("bars", this.#bars), rowView("trends", this.#trends)),
      h("footer", {}, legendView(film), originBadge(this.#answer[lang])),
      remarks && h("p", { class: "remarks" }, remarks),
      film.verdict && this.verdict,
    );
    // Only the fields of a record have a chart that the stage lacks: how they fall together.
    const showsChart = Boolean(film.verdict) && film.panels.length > 1;
    replace(this.report, reportView(this.name, this.#answer[lang], { showsChart }));
    this.#showFrame();
  }

  get #film() {
    return this.#answer[lang].film;
  }

  #closePlots() {
    for (const plot of [...this.#bars.splice(0), ...this.#trends.splice(0)]) plot.close();
  }

  #showFrame() {
    const { rolls, panels, trends, verdict } = this.#film;
    const { frame, isAtEnd, slider } = this.player;
    const count = say("rollOf", { roll: shown(rolls[frame]), rolls: shown(rolls.at(-1)) });
    replace(this.counter, count);
    slider.ariaValueText = count;
    panels.forEach((panel, place) => {
      const recent = this.#landed(panel, panels.length > 1 ? 1 : RECENT_ROLLS);
      const landed = recent.map((text) => h("span", {}, text));
      this.#bars[place].show(frame, landed.length ? h("span", { class: "landed" }, landed) : panel.texts?.[frame]);
    });
    trends.forEach((trend, place) => this.#trends[place].show(frame, trend.texts[frame]));
    // A series that is stopped because it looks odd would give too small a p-value, so only the whole one is tested.
    replace(this.verdict, isAtEnd ? verdict : say("testAtEnd"));
    this.verdict.classList.toggle("pending", !isAtEnd);
    this.report.hidden = !isAtEnd;
  }

  /** The last results, for as long as each frame is one roll. */
  #landed({ landed }, most) {
    const { frame, isAtEnd } = this.player;
    return frame < landed.length && !isAtEnd ? landed.slice(Math.max(0, frame + 1 - most), frame + 1) : [];
  }

  #describe() {
    const { panels, trends, verdict } = this.#film;
    const { frame, isAtEnd } = this.player;
    const landed = panels.flatMap((panel) => this.#landed(panel, 1));
    const figures = trends.map((trend) => `${trend.title}: ${trend.texts[frame]}`);
    return [this.counter.textContent, ...landed, ...figures, isAtEnd && verdict].filter(Boolean).join(". ");
  }
}
