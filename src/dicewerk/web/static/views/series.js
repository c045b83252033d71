// The two views that roll long series: the simulator and the lab.

import { announce, bind, button, example, field, h, input, named, worded } from "../dom.js";
import { Editor } from "../editor.js";
import { lang, say, wholeNumber } from "../language.js";
import { settingsOfLine } from "../line-keys.js";
import { errorView } from "../line.js";
import { plotWidth, summaryOf } from "../results.js";
import { Newest, askWithProgress, refusal } from "../server.js";
import { chosenSource, sourceSwitch } from "../source.js";
import { State } from "../state.js";
import { dress } from "./player.js";
import { Stage } from "./stage.js";

const ROLLS = "10000";
const DICE = "1, 2, 5, 10";
const likesMotion = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * After a run with a fresh seed, the state holds that seed and `drawn`, so that its link repeats the run.
 * Such a seed stands for that one run: Start draws another, and any change takes it out.
 */
class LongRun {
  state = new State();
  #newest = new Newest();
  #error = null;
  #isNotingSeed = false;

  /** `own` is the key of the view's own text field, `control` that field, and `fallback` its value while empty. */
  constructor(page, name, editorOptions, { own, control, fallback }) {
    const { state } = this;
    const toOdds = () => page.go("odds", settingsOfLine(state.settings, 0));
    this.editor = new Editor({ state, ...editorOptions, toOdds });
    this.stage = new Stage(name);
    this.seed = input({
      ...example("freshSeed"),
      oninput: () => state.change({ seed: this.seed.value, drawn: "" }),
    });
    this.start = worded("button", "start", { type: "submit", class: "primary" });
    this.fullScreen = h("button", {
      type: "button",
      hidden: !document.fullscreenEnabled,
      onclick: () => (document.fullscreenElement ? document.exitFullscreen() : this.room.requestFullscreen()),
    });
    const rare = [this.editor.picker, !editorOptions.isForDie && this.editor.dialect.element, sourceSwitch()];
    this.more = h("details", { class: "rare" }, worded("summary", "moreSettings"), h("div", { class: "card stack" }, rare));
    const form = h(
      "form",
      { onsubmit: (event) => (event.preventDefault(), this.#run({ isStarted: true })) },
      h("div", { class: "texts" }, this.editor.element, this.editor.mode.element),
      field(`${name}.${own}`, bind(control, state, own, fallback), `for-${own}`),
      field("rolls", bind(input({ inputmode: "numeric" }), state, "rolls", ROLLS)),
      field("seriesSeed", this.seed),
      this.start,
      this.more,
    );
    const { toggle, step, end } = this.stage.player;
    this.controls = h("div", { class: "player" }, toggle, step, end, dress(this.fullScreen, "fullScreen"));
    this.room = h("div", { class: `classroom ${name}` }, form, this.controls, this.stage.element);
    this.element = h("div", { class: "stack" }, this.room, this.stage.report);
    addEventListener("click", ({ target }) => this.more.contains(target) || (this.more.open = false));
    state.watch((after, before, cause) => this.#follow(after, before, cause));
  }

  /** A link with a seed, or one that says `run`, shows its result at once. */
  open() {
    this.state.replace({ rolls: ROLLS, ...this.defaults, ...this.state.settings }, "address");
    const { seed, run } = this.state.settings;
    if (seed || run) this.#run({ isStarted: false });
    else this.#clear();
  }

  translate() {
    this.editor.translate();
    this.stage.translate();
    dress(this.fullScreen, "fullScreen");
    if (this.#error) this.#showError(this.#error);
  }

  recover() {
    if (this.#error?.code === "offline") this.#clear();
  }

  /** Any change ends the run and takes its result away, so what is on the stage was made by the present settings. */
  #follow(after, before, cause) {
    const typedSeed = after.drawn ? "" : (after.seed ?? "");
    if (this.seed.value !== typedSeed) this.seed.value = typedSeed;
    if (cause === "tidy" || this.#isNotingSeed) return;
    this.#clear();
    if (cause === "step") this.more.open = false;
    if (cause !== "address" && after.drawn && before.drawn) this.state.change({ seed: "", drawn: "" }, cause);
  }

  #clear(key = "notStarted", ...more) {
    this.#newest.cancel();
    this.#error = null;
    this.stage.say(worded("p", key), more);
  }

  #stop() {
    this.#clear("stopped");
    announce(say("stopped"));
    this.start.focus();
  }

  #showError(error) {
    this.#error = error;
    this.stage.say(errorView(error));
  }

  #run({ isStarted }) {
    const progress = h("progress", { max: 1, ...named("progress") });
    const stop = button("stop", () => this.#stop());
    this.#clear("running", progress, stop);
    const roll = async (signal) => {
      const { settings, texts, options } = await this.editor.prepare();
      signal.throwIfAborted();
      const rolls = wholeNumber(settings.rolls ?? ROLLS);
      if (rolls === null) throw refusal("badRolls");
      const seed = isStarted && settings.drawn ? "" : (settings.seed ?? "");
      const request = { ...this.request(settings, texts), ...options, rolls, seed, source: chosenSource() };
      const onProgress = (share) => (progress.value = share);
      const answer = await askWithProgress(this.route, { ...request, width: plotWidth() }, signal, onProgress);
      signal.throwIfAborted();
      this.#noteSeed(answer.en.seed, seed, isStarted);
      this.stage.show(answer);
      if (isStarted) this.controls.scrollIntoView({ block: this.#isStacked ? "start" : "nearest" });
      if (isStarted && likesMotion()) this.stage.player.play();
      else announce(summaryOf(answer[lang].blocks));
    };
    return this.#newest.run(roll, (error) =>
      this.#showError(this.editor.showError(error) ? refusal("seeNotation") : error),
    );
  }

  get #isStacked() {
    return getComputedStyle(this.controls).position === "sticky";
  }

  #noteSeed(used, asked, isStarted) {
    if (asked.trim()) return;
    this.#isNotingSeed = true;
    this.state.change({ seed: used, drawn: "1", run: "" }, isStarted ? "step" : "address");
    this.#isNotingSeed = false;
  }
}

export class SeriesView extends LongRun {
  route = "ui/simulate";

  constructor(page) {
    const target = { own: "target", control: input(example("targetExample")) };
    super(page, "series", { keys: ["expression", "against"], placeholders: ["3d6"] }, target);
  }

  get defaults() {
    return { e: `3${say("dieLetter")}6` };
  }

  request({ target }, [expression, against]) {
    return { expression, against: against || null, target: target?.trim() || null };
  }
}

export class LabView extends LongRun {
  route = "ui/lab";

  constructor(page) {
    const dice = { own: "dice", control: input(), fallback: DICE };
    super(page, "lab", { keys: ["labDie"], placeholders: ["d{1,1,1,2,6}"], isForDie: true }, dice);
  }

  get defaults() {
    return { e: `${say("dieLetter")}6`, dice: DICE };
  }

  request({ dice = DICE }, [die]) {
    return { die, dice };
  }
}
