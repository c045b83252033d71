// The view for exact odds. Results follow typing, and go as soon as a setting changes.

import { loadChartLibrary } from "../charts.js";
import { announce, bind, debounced, example, field, h, input, named, replace, worded } from "../dom.js";
import { Editor } from "../editor.js";
import { say } from "../language.js";
import { errorView } from "../line.js";
import { Newest, ask } from "../server.js";
import { State, areSame } from "../state.js";
import { OddsResult } from "./odds-result.js";
import { simulateOffer } from "./odds-simulate.js";
import { PAGE } from "./odds-table.js";

const firstExample = () => ({ e: `2${say("dieLetter")}6`, target: "7" });
const butForTheTab = (settings) => ({ ...settings, show: "" });

/** A target that no result can reach must not hide the odds, or turn them all into 0 %. A note says what is amiss. */
async function figuresFor(options, signal) {
  const askWith = async (target) => ({
    ...(await ask("ui/figures", { ...options, target, offset: "target", limit: PAGE }, signal)),
    options: { ...options, target },
  });
  const { target } = options;
  let note;
  try {
    const answer = await askWith(target);
    if (answer.target_fit === "never") return { ...answer, note: say("targetNeverOccurs", { target }) };
    if (answer.target_fit !== "out_of_reach") return answer;
    note = say("targetOutOfReach", { target });
  } catch (error) {
    if (error.code !== "invalid" || error.start != null || !target) throw error;
    note = say("targetLeftOut", { reason: error.message });
  }
  return { ...(await askWith(null)), note };
}

export class OddsView {
  state = new State();
  #newest = new Newest();
  #calculateSoon = debounced(180, () => this.#calculate());
  #result = null;
  #isTargetOurs = false; // it came with the first example, and nobody has asked for it

  constructor(page) {
    this.page = page;
    const { state } = this;
    this.editor = new Editor({ state, keys: ["expression"], placeholders: ["2d6"], several: true, ranges: true });
    const target = input(example("targetExample"));
    bind(target, state, "target");
    this.targets = h("div", { class: "row targets", role: "group", ...named("offeredTargets") });
    this.results = h("section", { class: "card stack results", ...named("results") });
    const form = h(
      "form",
      { class: "card stack", onsubmit: (event) => (event.preventDefault(), this.#calculate()) },
      this.editor.element,
      this.editor.mode.element,
      field("target", target),
      this.targets,
      worded("button", "calculate", { type: "submit", hidden: true }),
    );
    this.element = h("div", { class: "two-columns" }, form, this.results);
    state.watch((settings, before, cause) => cause !== "tidy" && this.#changed(settings, before));
    loadChartLibrary();
  }

  open() {
    if (!Object.keys(this.state.settings).length) this.state.replace(firstExample(), "address");
    this.#isTargetOurs = areSame(this.state.settings, firstExample());
    this.#calculate();
  }

  translate() {
    this.editor.translate();
    this.#calculate();
  }

  recover() {
    if (!this.#result) this.#calculate();
  }

  #changed(settings, before) {
    if (areSame(butForTheTab(settings), butForTheTab(before))) return this.#result?.showChart(settings.show);
    if (settings.target !== before.target) this.#isTargetOurs = false;
    if (settings.e !== before.e) replace(this.targets);
    this.#clear();
    this.#calculateSoon();
  }

  #clear() {
    this.#newest.cancel();
    this.#calculateSoon.cancel();
    this.#result?.close();
    this.#result = null;
    this.results.style.minHeight = `${Math.min(this.results.offsetHeight, 700)}px`; // so that the page does not jump
    replace(this.results, h("p", { class: "hint waiting" }, say("calculating")));
  }

  #calculate() {
    this.#clear();
    return this.#newest.run(
      async (signal) => {
        const { settings, texts, options: common } = await this.editor.prepare();
        signal.throwIfAborted();
        const options = { ...common, expression: texts.filter(Boolean), target: settings.target?.trim() || null };
        try {
          const answer = await figuresFor(options, signal);
          signal.throwIfAborted();
          this.#show({ ...answer, settings });
        } catch (error) {
          if (!error.can_simulate || this.editor.isProgram) throw error;
          const toSeries = (own) => this.page.go("series", own);
          const offer = await simulateOffer({ settings, texts, options }, error, toSeries, signal);
          signal.throwIfAborted();
          this.#showOnly(errorView(error), offer);
        }
      },
      (error) => this.#showError(error),
    );
  }

  #show(answer) {
    const isOtherKind = answer.note || answer.targets.length || answer.options.expression.some((text) => text[0] === "@");
    if (this.#isTargetOurs && isOtherKind) {
      this.#isTargetOurs = false;
      this.state.change({ target: "" }, "tidy");
      return this.#calculate();
    }
    const onShow = (show) => this.state.change({ show });
    this.#result = new OddsResult(answer, { isProgram: this.editor.isProgram, onShow });
    this.#showOnly(answer.note && h("p", { class: "note" }, answer.note), this.#result.content);
    this.#result.showChart(this.state.settings.show);
    this.#offerTargets(answer);
    announce([answer.note, this.#result.summary].filter(Boolean).join(" "));
  }

  /** A tap on the chosen one takes the target away. */
  #offerTargets({ targets, options }) {
    const focused = [...this.targets.children].indexOf(document.activeElement);
    const offer = ({ typed, value, text }) => {
      const isChosen = [typed, String(value)].includes(options.target);
      const onclick = () => this.state.change({ target: isChosen ? "" : typed });
      return h("button", { type: "button", class: "quiet", "aria-pressed": String(isChosen), onclick }, text);
    };
    replace(this.targets, targets.map(offer));
    this.targets.children[focused]?.focus();
  }

  #showOnly(...content) {
    this.results.style.minHeight = "";
    replace(this.results, content);
  }

  #showError(error) {
    const isPlaced = error.isShown || (error.code !== "limit" && this.editor.showError(error));
    replace(this.targets);
    this.#showOnly(isPlaced ? worded("p", "seeNotation", { class: "hint" }) : errorView(error));
  }
}
