// The view for rolling: the tray, and below it all that one thumb needs. The Roll button keeps its place.

import { addressOf } from "../address.js";
import { plainText, withText } from "../built-roll.js";
import { announce, bind, button, debounced, field, h, input, newId, replace, select, worded } from "../dom.js";
import { Editor } from "../editor.js";
import { say } from "../language.js";
import { errorView } from "../line.js";
import { refusal } from "../server.js";
import { sourceSwitch } from "../source.js";
import { State, areSame } from "../state.js";
import { settings as preferences } from "../storage.js";
import { Memory } from "./memory.js";
import { icon } from "./roll-icons.js";
import { Pad } from "./roll-pad.js";
import { shareLink } from "./roll-share.js";
import { Thrower } from "./roll-thrower.js";
import { Tray } from "./tray.js";

const NOTICE_MILLISECONDS = 2500;

const sideKey = (drawing, key, onclick) =>
  h("button", { type: "button", class: "side-key", onclick }, icon(drawing), worded("span", key));

export class RollView {
  state = new State();
  #result = null; // what lies on the tray
  #unsaved = null; // an automatic roll of a text that may be half typed
  #error = null;
  #rollSoon = debounced(450, () => this.#rollByItself());
  #endNotice = debounced(NOTICE_MILLISECONDS, () => this.#showProblem(this.#error));

  constructor(page) {
    this.editor = new Editor({
      state: this.state,
      keys: ["notation"],
      placeholders: [plainText({})],
      standIn: plainText,
      toOdds: () => page.go("odds", { e: this.state.settings.e, dialect: this.state.settings.dialect ?? "" }),
    });
    this.pad = new Pad(this.state);
    this.tray = new Tray({ onHold: () => this.#onHold() });
    this.memory = new Memory({ roll: (settings) => this.#rollAgain(settings), prepare: () => this.#prepare() });
    this.thrower = new Thrower(
      () => this.#prepare(),
      () => this.#showButton(),
    );
    this.formId = newId();
    this.below = h("div", { class: "below" }, this.memory.history, this.#settingsCard());
    const onfocusout = () => this.#saveTyped();
    this.element = h("div", { class: "roll-view", onfocusout }, this.#stage(), this.below, this.pad.dialog);
    this.state.watch((_after, _before, cause) => cause !== "tidy" && this.#changed(cause));
    this.#showSettings();
  }

  /** From the address. Only a seeded roll is rolled again, since only that gives the same dice. */
  open() {
    this.state.replace(withText(this.state.settings), "address");
    if (this.#isCurrent(this.#result)) return;
    this.thrower.cancel();
    this.#show(null);
    if (this.state.settings.seed?.trim()) this.#roll(() => {});
  }

  translate() {
    this.editor.translate();
    this.tray.translate();
    this.memory.translate();
    this.pad.show();
    this.#showSettings();
    this.#showProblem(this.#error);
  }

  /** The server is back. */
  recover() {
    if (this.#error?.code === "offline") this.#showProblem(null);
  }

  /** Enter rolls wherever it has no other job. */
  onEnter() {
    this.roll();
  }

  roll() {
    this.pad.finish();
    this.#roll((result) => this.memory.remember(result));
  }

  #stage() {
    this.problem = h("div", { class: "problem" });
    this.seedText = h("span");
    const dropSeed = () => this.state.change({ seed: "", generator: "" }, "step");
    this.seedNote = h("p", { class: "note seed-note" }, this.seedText, button("dropSeed", dropSeed, "link"));
    this.button = h("button", { type: "submit", form: this.formId, class: "primary big roll-button" });
    const onsubmit = (event) => (event.preventDefault(), this.roll());
    const form = h(
      "form",
      { id: this.formId, class: "what", onsubmit },
      h("div", { class: "text" }, this.editor.element),
      h("div", { class: "game-fields" }, this.editor.game),
    );
    const edge = h(
      "div",
      { class: "edge" },
      this.editor.mode.element,
      worded("p", "advantageNeeds", { class: "why" }),
      this.pad.critical,
    );
    this.historyKey = sideKey("history", "toHistory", () => this.below.scrollIntoView());
    this.releaseKey = sideKey("release", "releaseDice", () => (this.#release(), this.button.focus()));
    const actions = h(
      "div",
      { class: "actions" },
      h("div", { class: "side-key" }, icon("games"), worded("span", "games", { "aria-hidden": "true" }), this.editor.picker),
      this.historyKey,
      this.releaseKey,
      this.button,
      sideKey("share", "shareLink", () => this.#share()),
    );
    return h(
      "div",
      { class: "roll-stage" },
      h("div", { class: "table-top" }, this.tray.element, this.problem),
      h("div", { class: "hand" }, this.seedNote, this.memory.favourites, form, this.pad.element, edge, actions),
    );
  }

  #settingsCard() {
    const seed = input({ form: this.formId, onkeydown: ({ key }) => key === "Enter" && scrollTo(0, 0) });
    const generator = select([
      ["sfc32", "sfc32"],
      ["mulberry32", "mulberry32"],
    ]);
    bind(seed, this.state, "seed", "");
    bind(generator, this.state, "generator", "sfc32");
    this.auto = h("input", {
      type: "checkbox",
      role: "switch",
      checked: preferences.read().autoRoll === true,
      onchange: () => preferences.change((old) => ({ ...old, autoRoll: this.auto.checked })),
    });
    return h(
      "section",
      { class: "card stack" },
      worded("h2", "rollSettings"),
      h("label", { class: "switch" }, this.auto, worded("span", "autoRoll")),
      this.editor.dialect.element,
      h("div", { class: "fields" }, field("seedOptional", seed), field("generator", generator)),
      sourceSwitch(),
    );
  }

  #prepare() {
    const { settings } = this.state;
    return settings.e?.trim() || plainText(settings) ? this.editor.prepare() : Promise.reject(refusal("badFields"));
  }

  #isCurrent(result) {
    return Boolean(result) && areSame(result.settings, this.state.settings);
  }

  /** `keep` gets the result once it lies on the tray. */
  #roll(keep) {
    this.#rollSoon.cancel();
    this.#showProblem(null);
    const holding = this.#isCurrent(this.#result) && this.tray.held.length > 0;
    if (holding && this.tray.held.length === this.#result.answer.en.rolls[0].dice.length) return this.#notify("allHeld");
    this.thrower.throw({
      settings: this.state.settings,
      last: holding ? this.#result : null,
      held: holding ? [...this.tray.held] : [],
      onResult: (result) => {
        this.#show(result);
        announce(this.tray.summary);
        keep(result);
      },
      onRefusal: (error) => {
        if (!this.editor.showError(error)) return this.#showProblem(error);
        this.element.querySelector(".what :is(.error, .questions .note)")?.scrollIntoView({ block: "nearest" });
        announce(error.message);
      },
    });
  }

  #rollAgain(settings) {
    this.state.replace(withText(settings), "step");
    this.#release();
    this.roll();
    scrollTo(0, 0);
  }

  /** While a field is being typed into, its roll waits for the history until the field is left. */
  #rollByItself() {
    const { e } = this.state.settings;
    if (!e?.trim() || this.element.closest("[hidden]")) return;
    this.#roll((result) => {
      this.#unsaved = result;
      if (!document.activeElement.matches("textarea, input[type=text]")) this.#saveTyped();
    });
  }

  #saveTyped() {
    if (this.#isCurrent(this.#unsaved)) this.memory.remember(this.#unsaved);
    this.#unsaved = null;
  }

  #changed(cause) {
    if (!this.#isCurrent(this.#result)) this.#release();
    this.#showProblem(null);
    this.#showSettings();
    this.#rollSoon.cancel();
    if (cause === "address") this.thrower.cancel();
    else if (this.auto.checked && !this.tray.held.length) this.#rollSoon();
  }

  /** Dice are held under the settings that rolled them, so holding one brings those back. */
  #onHold() {
    if (this.tray.held.length) this.state.replace(this.#result.settings, "step");
    this.#showButton();
  }

  #release() {
    if (this.tray.held.length) this.tray.held = [];
    this.#showButton();
  }

  #show(result) {
    this.#result = result;
    this.#unsaved = null;
    this.tray.show(result);
    if (!this.#isCurrent(result)) this.#release();
    this.#showButton();
  }

  #showSettings() {
    const seed = this.state.settings.seed?.trim();
    this.seedNote.hidden = !seed;
    replace(this.seedText, seed && say("seedNote", { seed }));
    this.#showButton();
  }

  #showButton() {
    const { isSlow } = this.thrower;
    const count = this.tray.held.length;
    this.tray.waiting = isSlow;
    this.historyKey.hidden = count > 0;
    this.releaseKey.hidden = !count;
    this.button.classList.toggle("is-slow", isSlow);
    const words = isSlow ? "rolling" : count ? "rollRest" : "rollNow";
    replace(this.button, say(words), !isSlow && count > 0 && [" ", h("small", {}, say("heldDice", { count }))]);
  }

  #showProblem(error) {
    this.#error = error;
    replace(this.problem, error && errorView(error));
  }

  async #share() {
    if (await shareLink(new URL(addressOf("roll", this.state.settings), location.href).href)) this.#notify("linkCopied");
  }

  #notify(key) {
    replace(this.problem, worded("p", key, { class: "notice", role: "status" }));
    this.#endNotice();
  }
}
