// The keys that build a roll: dice, the modifier, and taking off. They only ever change the text in the state.

import { NOTHING, builtText, countOf, doubled, readBuilt, withDie, withoutLast } from "../built-roll.js";
import { dieShape } from "../dice.js";
import { announce, button, field, h, input, named, replace, worded } from "../dom.js";
import { say, wholeNumber } from "../language.js";
import { icon } from "./roll-icons.js";

const SIDES = [4, 6, 8, 10, 12, 20, 100];

function key(attributes, ...face) {
  const count = h("b", { class: "count", "aria-hidden": "true" });
  return { count, element: h("button", { type: "button", ...attributes }, face, count) };
}

export class Pad {
  #isFinished = true;
  #tapped = []; // the sides in the order of the taps, which the text does not keep
  #beforeCritical = null; // the roll whose dice were doubled, for as long as the text stays

  constructor(state) {
    this.state = state;
    this.dice = new Map(SIDES.map((sides) => [sides, this.#dieKey(sides)]));
    this.other = key(
      { class: "die-key", ...named("otherDie"), onclick: () => this.#askForSides() },
      dieShape(0),
      h("span", {}, worded("span", "dieLetter"), "?"),
    );
    this.less = key({ ...named("modifierLess"), onclick: () => this.#modify(-1) }, "−1");
    this.more = key({ ...named("modifierMore"), onclick: () => this.#modify(1) }, "+1");
    this.back = key({ ...named("takeOff"), onclick: () => this.#takeOff() }, icon("back"));
    this.clear = key({ ...named("clearRoll"), onclick: () => this.#start(NOTHING) }, icon("clear"));
    const dice = [...this.dice.values()];
    const keys = [...dice.slice(0, 4), this.back, this.clear, ...dice.slice(4), this.other, this.less, this.more];
    this.element = h(
      "div",
      { class: "pad", role: "group", ...named("simpleRoll") },
      keys.map(({ element }) => element),
    );
    this.critical = h(
      "button",
      { type: "button", class: "critical", onclick: () => this.#switchCritical() },
      worded("span", "critical"),
    );
    this.dialog = this.#sidesDialog();
    state.watch((settings, before, cause) => {
      if (settings.e !== before.e) this.#beforeCritical = null;
      if (cause === "address" || cause === "step") this.#isFinished = true;
      else if (settings.e !== before.e) this.#isFinished = false;
      this.show();
    });
    this.show();
  }

  /** The roll is complete, so the next die starts another. The modifier and taking off still change this one. */
  finish() {
    this.#isFinished = true;
    this.show();
  }

  show() {
    const built = this.#built;
    const { terms, modifier } = built ?? NOTHING;
    for (const [sides, { element, count }] of this.dice) {
      const number = countOf(built ?? NOTHING, sides);
      replace(count, number > 0 && String(number));
      element.ariaDescription = number ? say("inRoll", { count: number }) : null;
    }
    const others = terms.filter(({ sides }) => sides && !SIDES.includes(sides));
    replace(this.other.count, others.length > 0 && String(others.reduce((sum, { count }) => sum + count, 0)));
    replace(this.less.count, modifier < 0 && `−${-modifier}`);
    replace(this.more.count, modifier > 0 && `+${modifier}`);
    this.less.element.disabled = this.more.element.disabled = !built;
    this.back.element.disabled = !terms.length && !modifier;
    this.critical.disabled = !this.#beforeCritical && !(built && doubled(built));
    this.critical.ariaPressed = String(Boolean(this.#beforeCritical));
    this.critical.title = say("criticalMeans");
    this.element.classList.toggle("finished", this.#isFinished);
  }

  get #built() {
    const { e = "", dialect } = this.state.settings;
    return dialect && e ? null : readBuilt(e);
  }

  #dieKey(sides) {
    const oncontextmenu = (event) => {
      event.preventDefault();
      if (this.#built) this.#write(withDie(this.#built, sides, -1));
    };
    return key(
      { class: "die-key", onclick: () => this.#add(sides), oncontextmenu },
      dieShape(sides),
      h("span", {}, worded("span", "dieLetter"), sides),
    );
  }

  #add(sides) {
    if (this.#isFinished || !this.#built) this.#start(withDie(NOTHING, sides, 1));
    else this.#write(withDie(this.#built, sides, 1));
    this.#tapped.push(sides);
  }

  #modify(by) {
    this.#write({ ...this.#built, modifier: this.#built.modifier + by });
  }

  /** The doubled dice stand in the text, so the link, the history and a favourite all say what was rolled. */
  #switchCritical() {
    const [single, built] = [this.#beforeCritical, this.#built];
    this.#write(single ?? doubled(built));
    this.#beforeCritical = single ? null : built;
    this.show();
  }

  #takeOff() {
    const sides = this.#tapped.pop();
    const built = this.#built;
    this.#write(sides && countOf(built, sides) ? withDie(built, sides, -1) : withoutLast(built));
  }

  /** Of the roll before, only the seed stays. It is a step of its own, so Back brings that roll back. */
  #start(built) {
    const { seed, generator } = this.state.settings;
    this.#tapped = [];
    this.state.replace({ e: builtText(built), seed, generator }, "step");
    this.#goOn();
  }

  /** All the taps that build one roll are one step, so Back never stops at a half-built one. */
  #write(built) {
    this.state.change({ e: builtText(built), dialect: "" }, this.#isFinished ? "step" : "amend");
    this.#goOn();
  }

  #goOn() {
    this.#isFinished = false;
    this.show();
    announce(this.state.settings.e ?? "");
  }

  #askForSides() {
    this.dialog.showModal();
    this.sides.select();
  }

  #sidesDialog() {
    this.sides = input({ inputmode: "numeric", value: "3", oninput: () => this.sides.setCustomValidity("") });
    const onsubmit = (event) => {
      event.preventDefault();
      const sides = wholeNumber(this.sides.value);
      if (!(sides >= 1)) {
        this.sides.setCustomValidity(say("badSides"));
        return this.sides.reportValidity();
      }
      this.dialog.close();
      this.#add(sides);
    };
    const buttons = [button("closeDialog", () => this.dialog.close()), worded("button", "addDie", { class: "primary" })];
    return h(
      "dialog",
      { class: "small-dialog", ...named("otherDie") },
      h("form", { class: "stack", onsubmit }, field("sides", this.sides), h("div", { class: "row spread" }, buttons)),
    );
  }
}
