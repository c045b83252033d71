// The tray: the dice of the last roll, and its figures. It keeps the roll, so that it can show it in another language.

import { dieShape, dieView } from "../dice.js";
import { h, named, replace } from "../dom.js";
import { say, shown } from "../language.js";
import { facts } from "../results.js";
import { known } from "../server.js";

const MANY = 24;
const MOST_DRAWN = 2000;

/** A total or a named value. A preset's labels are shown in the reader's language. */
export function valueText(value, isLabel, expression) {
  if (!isLabel) return shown(value);
  const labels = known.presets.find(({ name }) => `@${name}` === expression.trim())?.labels_text ?? {};
  return Object.hasOwn(labels, value) ? labels[value] : value;
}

export const rollName = (expression, mode) =>
  mode === "advantage" || mode === "disadvantage" ? `${expression} · ${say(mode)}` : expression;

export class Tray {
  #result = null;

  constructor() {
    this.felt = h("div", { class: "felt" });
    this.figures = h("div", { class: "figures" });
    this.element = h("section", { class: "tray", ...named("tray") }, this.felt, this.figures);
    this.show({ isNew: false });
  }

  hold(result, mode) {
    this.#result = result;
    this.mode = mode;
    this.show({ isNew: true });
  }

  get summary() {
    const {
      expression,
      rolls: [roll],
    } = this.#result;
    const dice = roll.dice
      .filter((die) => die.kept)
      .slice(0, 12)
      .map((die) => shown(die.value));
    return `${say("total")}: ${valueText(roll.total, roll.label, expression)}. ${say("dice")}: ${dice.join(", ")}`;
  }

  show({ isNew }) {
    if (!this.#result) {
      const resting = [dieShape(6, 5), dieShape(20), dieShape(8)].map((shape) =>
        h("div", { class: "die resting" }, shape),
      );
      return replace(this.felt, h("div", { class: "dice" }, resting), h("p", { class: "caption" }, say("emptyTray")));
    }
    const {
      expression,
      rolls: [roll],
    } = this.#result;
    const kinds = ["dice", roll.dice.length > MANY && "many", isNew && roll.dice.length <= 200 && "fresh"];
    replace(
      this.felt,
      h("p", { class: "caption" }, rollName(expression, this.mode)),
      h(
        "ul",
        { class: kinds.filter(Boolean).join(" "), tabindex: roll.dice.length > MANY && 0, ...named("dice") },
        roll.dice.slice(0, MOST_DRAWN).map(dieView),
      ),
      roll.dice.length > MOST_DRAWN &&
        h("p", { class: "caption" }, say("moreDice", { count: shown(roll.dice.length - MOST_DRAWN) })),
      h(
        "p",
        { class: roll.label ? "total label" : "total" },
        h("span", {}, say("total")),
        " ",
        h("strong", {}, valueText(roll.total, roll.label, expression)),
      ),
    );
    const steps = [
      ...roll.names.map(({ name, value, label }) => `${name} = ${valueText(value, label, expression)}`),
      ...roll.branches.map(({ condition, holds }) => say(holds ? "branchYes" : "branchNo", { condition })),
    ];
    replace(
      this.figures,
      steps.length > 0 &&
        h(
          "ul",
          { class: "steps" },
          steps.map((step) => h("li", {}, step)),
        ),
      facts(this.#facts(roll)),
    );
  }

  #facts(roll) {
    const { min, max, unbounded, mean, die_mean: dieMean } = this.#result;
    const end = (value, name) =>
      value === null ? say(unbounded.includes(name) ? "unbounded" : "unknown") : shown(value);
    const range =
      min === null && max === null && !unbounded.length
        ? null
        : say("range", { low: end(min, "min"), high: end(max, "max") });
    const modifier =
      roll.modifier === null ? null : `${String(roll.modifier).startsWith("-") ? "" : "+"}${shown(roll.modifier)}`;
    const figures = {
      sum: roll.sum,
      modifier,
      highest: roll.highest,
      lowest: roll.lowest,
      possible: range,
      expected: mean,
      dieMean,
    };
    return Object.entries(figures)
      .filter(([, value]) => value !== null)
      .map(([key, value]) => [say(key), shown(value)]);
  }
}
