// The tray: the dice of the last roll, what they come to, and which of them are held.

import { solidDie } from "../die-shapes.js";
import { h, named, replace } from "../dom.js";
import { lang, say, shown } from "../language.js";
import { known } from "../server.js";
import { originBadge } from "../source.js";
import { groupsOf, groupsView, storyView } from "./story.js";
import { FiguresSheet, figuresLine } from "./tray-figures.js";
import { fitDice } from "./tray-fit.js";

const MOST_TUMBLING = 120;
const MOST_HOLDABLE = 60;
const MOST_SPOKEN = 12;
const VERDICT_SIGNS = { great: "★", good: "✓", bad: "✕", awful: "‼" };

/** A total in the history. A preset's labels are shown in the reader's language. */
export function valueText(value, isLabel, expression) {
  if (!isLabel) return shown(value);
  const labels = known.presets.find(({ name }) => `@${name}` === expression.trim())?.labels_text ?? {};
  return Object.hasOwn(labels, value) ? labels[value] : value;
}

export const rollName = (expression, mode) =>
  mode === "advantage" || mode === "disadvantage" ? `${expression} · ${say(mode)}` : expression;

/** A macro with more rolls than a record has fields comes as several. Here they are one again. */
export function wholeRoll({ rolls }) {
  if (rolls.length === 1) return rolls[0];
  const fields = rolls.map((roll) => [roll.name, roll.total_text]);
  const dice = [];
  const steps = rolls.map((roll) => ({
    kind: "field",
    text: roll.name,
    dice: roll.dice.map((die) => dice.push(die) - 1),
  }));
  const text = fields.map((field) => field.join(" ")).join(", ");
  return { fields, dice, steps, facts: [], total: rolls.map((roll) => roll.total), total_text: text };
}

function totalView({ fields, total, label, total_text: text }) {
  const part = (name, value, isWords) =>
    h("p", { class: isWords ? "total label" : "total" }, h("span", {}, name), " ", h("strong", {}, value));
  if (!fields.length) return part(say("total"), text, label || typeof total === "object" || text.length > 9);
  return h("div", { class: "totals" }, fields.map(([name, value]) => part(name, value, true)));
}

function verdictView({ text, tone, detail_text: detail }) {
  const sign = VERDICT_SIGNS[tone] && h("span", { class: "verdict-sign", "aria-hidden": "true" }, VERDICT_SIGNS[tone]);
  return h(
    "div",
    { class: text.length > 20 ? "roll-verdict long" : "roll-verdict", "data-tone": tone },
    h("p", { class: "total label" }, sign, h("strong", {}, text)),
    detail && h("p", { class: "verdict-detail" }, detail),
  );
}

export class Tray {
  #result = null;
  #held = new Set();
  #hinted = new Map(); // for each game, the first roll that could be held, which alone carries the hint
  #onHold;
  #sheet = new FiguresSheet();
  #stage = h("div", { class: "dice-stage" });
  #waiting = h("p", { class: "tray-waiting", role: "status" });
  #felt = h("div", { class: "felt" });

  constructor({ onHold = () => {} } = {}) {
    this.#onHold = onHold;
    this.element = h("section", { class: "tray", ...named("tray") }, this.#felt, this.#waiting, this.#sheet.element);
    new ResizeObserver(() => this.#fit()).observe(this.#stage);
    this.#draw();
  }

  /** Show a new roll, or with null the empty tray. Dice that were held for it stay held. */
  show(result) {
    this.#result = result;
    const dice = result ? this.#roll.dice : [];
    this.#held = new Set(this.#canHold ? [...dice.keys()].filter((place) => dice[place].held) : []);
    if (this.#canHold && !this.#hinted.has(this.#gameName)) this.#hinted.set(this.#gameName, result);
    this.#sheet.element.close();
    this.#draw({ tumbles: dice.length <= MOST_TUMBLING });
  }

  translate() {
    this.#draw();
    this.waiting = this.element.classList.contains("waits");
  }

  set waiting(isWaiting) {
    this.element.classList.toggle("waits", isWaiting);
    replace(this.#waiting, isWaiting && h("span", {}, say("rollWaits")));
  }

  /** The places of the dice that are held for the next roll. */
  get held() {
    return [...this.#held].sort((first, second) => first - second);
  }

  set held(places) {
    this.#held = new Set(places);
    this.#showHeld();
  }

  get summary() {
    if (!this.#result) return "";
    const { dice, verdict, total_text: total } = this.#roll;
    const kept = dice.filter((die) => die.kept).map((die) => die.text);
    const listed = kept.slice(0, MOST_SPOKEN).join(", ") + (kept.length > MOST_SPOKEN ? ", …" : "");
    const outcome = verdict ? [verdict.text, verdict.detail_text] : [`${say("total")}: ${total}`];
    return [...outcome, listed && `${say("dice")}: ${listed}`, this.#answer.fallback_text].filter(Boolean).join(". ");
  }

  get #answer() {
    return this.#result.answer[lang];
  }

  get #gameName() {
    return this.#answer.game?.name;
  }

  get #roll() {
    return wholeRoll(this.#answer);
  }

  get #canHold() {
    if (!this.#result || !this.#answer.can_hold) return false;
    const count = this.#roll.dice.length;
    return count > 1 && count <= MOST_HOLDABLE;
  }

  get #title() {
    const { game, expression } = this.#answer;
    const name = game ? (game.edited ? say("editedGame", { title: game.title_text }) : game.title_text) : expression;
    return rollName(name, this.#result.settings.mode);
  }

  #draw({ tumbles = false } = {}) {
    this.#felt.classList.toggle("fresh", tumbles);
    if (this.#result) this.#drawRoll();
    else this.#drawEmpty();
    this.#fit();
  }

  #drawEmpty() {
    const resting = (sides, text, marking) =>
      h("div", { class: `die resting sides-${sides}` }, h("span", { class: "piece" }, solidDie(sides, text, { marking })));
    const dice = h("div", { class: "dice" }, resting(8, ""), resting(20, ""), resting(6, "5", "pips"));
    replace(this.#stage, h("div", { class: "groups" }, dice));
    replace(this.#felt, this.#stage, h("p", { class: "invitation" }, say("emptyTray")));
  }

  #drawRoll() {
    const [answer, roll, title] = [this.#answer, this.#roll, this.#title];
    const options = { isGame: Boolean(answer.game), onToggle: this.#canHold ? (place) => this.#toggle(place) : null };
    const groups = groupsOf(roll, options.isGame);
    const onclick = () => this.#sheet.open(title, answer, roll);
    const count = answer.reroll > 0 && h("span", { class: "throw-count" }, say("throwCount", { count: answer.reroll + 1 }));
    replace(this.#stage, groups ? groupsView(roll, groups, options) : storyView(roll, options));
    replace(
      this.#felt,
      h("div", { class: "tray-head" }, h("p", { class: "caption", title }, title), count, originBadge(answer)),
      this.#stage,
      this.#hinted.get(this.#gameName) === this.#result && h("p", { class: "holding" }, say("holdHint")),
      h("div", { class: "outcome" }, roll.verdict ? verdictView(roll.verdict) : totalView(roll)),
      h(
        "button",
        { type: "button", class: "figures-line", "aria-haspopup": "dialog", onclick },
        h("span", {}, figuresLine(answer, roll)),
      ),
    );
    this.#showHeld();
  }

  #toggle(place) {
    if (!this.#held.delete(place)) this.#held.add(place);
    this.#showHeld();
    this.#onHold(this.held);
  }

  #showHeld() {
    for (const piece of this.#stage.querySelectorAll("button.piece"))
      piece.setAttribute("aria-pressed", this.#held.has(Number(piece.parentElement.dataset.place)));
  }

  #fit() {
    if (this.#stage.offsetWidth) fitDice(this.#stage);
    // Dice that come back into view must not tumble as if they were new.
    else this.#felt.classList.remove("fresh");
    // A long result scrolls, which the keyboard must be able to do as well.
    const outcome = this.#felt.querySelector(".outcome");
    if (outcome?.scrollHeight > outcome?.clientHeight) outcome.tabIndex = 0;
    else outcome?.removeAttribute("tabindex");
  }
}
