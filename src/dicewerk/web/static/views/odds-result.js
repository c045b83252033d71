// One answer of the Odds view. It keeps the settings that made it, and asks for its charts, pages and files with those.

import { chartView, imageButtons } from "../charts.js";
import { choice, h, replace, worded } from "../dom.js";
import { say } from "../language.js";
import { errorView } from "../line.js";
import { blocksView, facts, plotWidth } from "../results.js";
import { Newest, ask } from "../server.js";
import { table } from "../tables.js";
import { exportButtons } from "./odds-exports.js";
import { CHANCES, outcomeTable } from "./odds-table.js";
import { outputsView } from "./outputs.js";

const targetFacts = ({ target }) => target?.facts_text ?? [];
const allFacts = (result) => [...targetFacts(result), ...result.facts_text];

/** What was asked for stands out: the target's chances, or else the one chance of a yes-or-no question. */
function summaryView(result) {
  const count = result.yes != null && !result.target ? 1 : 0;
  const headline = [...targetFacts(result), ...result.facts_text.slice(0, count)];
  return [headline.length > 0 && h("div", { class: "headline" }, facts(headline)), facts(result.facts_text.slice(count))];
}

/** The figures that `factsOf` gives, with a column for each line. */
function sideBySide({ results, names }, factsOf) {
  const columns = results.map((result) => new Map(factsOf(result)));
  const figures = [...new Set(columns.flatMap((column) => [...column.keys()]))];
  const rows = figures.map((figure) => [figure, ...columns.map((column) => column.get(figure) ?? "–")]);
  return rows.length > 0 && table(["", ...names], rows);
}

export class OddsResult {
  #newestChart = new Newest();
  #lines; // the outputs that are singled out for the chart
  #chart = h("div", { class: "chart-holder" });
  #images = h("span", { class: "contents" });
  #blocks = h("div", { class: "stack" });
  #pairs = h("div", { class: "stack pairs" });
  #play = h("div", { class: "stack play" });

  /** `answer` is the server's, with the `settings` and `options` that asked for it. `onShow` gets a chosen tab. */
  constructor(answer, { isProgram, onShow }) {
    Object.assign(this, { answer, isProgram });
    const tabs = CHANCES.map((name) => [name, name]);
    this.tabs = choice("chartShows", tabs, () => onShow(this.#show));
    this.content = this.#content();
  }

  /** What a screen reader is told. */
  get summary() {
    const [first] = this.answer.results ?? [];
    if (!first || first.fields || first.name != null) return say("sweepReady");
    return allFacts(first)
      .slice(0, 6)
      .map(([name, text]) => `${name}: ${text}`)
      .join(". ");
  }

  showChart(show) {
    this.tabs.value = show;
    this.#drawChart();
  }

  close() {
    this.#newestChart.cancel();
  }

  /** The tab, as a link writes it. */
  get #show() {
    return this.tabs.value === CHANCES[0] ? "" : this.tabs.value;
  }

  #content() {
    const { results, options, settings } = this.answer;
    const exports = exportButtons(options, () => ({ ...settings, show: this.#show }));
    const chart = [results && this.tabs.element, this.#chart, h("div", { class: "row" }, exports, this.#images)];
    if (!results) return [chart, this.#blocks, this.#play];
    if (results.some((result) => result.fields)) return [chart, this.#play, this.#blocks];
    if (results.every((result) => result.name != null)) return [chart, this.#outputs(), this.#pairs];
    if (results.length === 1) return [summaryView(results[0]), chart, this.#play, outcomeTable(this.answer, 0)];
    return this.#comparison(chart);
  }

  /** The chart follows the target's chances at once, since restacked figures would push it far down on a phone. */
  #comparison(chart) {
    const { names, comparison } = this.answer;
    const holder = h("div", {}, outcomeTable(this.answer, 0));
    const tabs = names.map((name, place) => [String(place), h("span", {}, name)]);
    const which = choice("tableShows", tabs, () => replace(holder, outcomeTable(this.answer, Number(which.value))));
    const figures = sideBySide(this.answer, (result) => result.facts_text);
    return [
      sideBySide(this.answer, targetFacts),
      comparison && facts(comparison.facts_text),
      chart,
      figures && h("details", { open: true }, worded("summary", "moreFigures"), figures),
      this.#pairs,
      this.#play,
      which.element,
      holder,
    ];
  }

  #outputs() {
    const draw = (lines) => {
      this.#lines = lines;
      this.#drawChart();
    };
    const tableOf = (place) => outcomeTable(this.answer, place);
    return outputsView(this.answer.results, { factsOf: allFacts, tableOf, draw: this.isProgram && draw });
  }

  /** The chart comes with the tables that the server lays out: sweeps, records, who beats whom, and how to play. */
  #drawChart() {
    // Until the new chart is there, the old one can be neither seen under the new tab nor saved.
    replace(this.#chart, h("p", { class: "hint waiting" }, say("calculating")));
    replace(this.#images);
    const options = { ...this.answer.options, view: this.tabs.value, lines: this.#lines, width: plotWidth() };
    this.#newestChart.run(
      async (signal) => {
        const { chart, blocks, play, pairs } = await ask("ui/odds", options, signal);
        signal.throwIfAborted();
        replace(this.#chart, chartView(chart));
        replace(this.#images, imageButtons("odds", chart));
        replace(this.#blocks, blocksView(blocks));
        replace(this.#play, blocksView(play));
        replace(this.#pairs, blocksView(pairs));
      },
      (error) => replace(this.#chart, errorView(error)),
    );
  }
}
