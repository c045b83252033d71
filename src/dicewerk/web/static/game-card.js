// A line as a game: its name, its fields, and its rule folded away. A text that is no game has only the fields.

import { button, h, named, replace } from "./dom.js";
import { say } from "./language.js";
import { ParameterField } from "./parameter-field.js";
import { QueryField } from "./query-field.js";

const MOST_FIELDS = 50;

export class GameCard {
  #fields = new Map();
  #kept = null; // the field that was last kept to its range, with what was typed and what it holds instead

  /** `onValue` gets a parameter's name and its new value. */
  constructor({ onValue, onEdit, onLeave }) {
    this.onValue = onValue;
    this.title = h("strong");
    this.words = h("div", { class: "stack" });
    this.edit = button("editRule", () => ((this.rule.open = false), onEdit()), "quiet");
    const summary = h("summary", {}, this.title, h("span", { "data-word": "rule" }, say("rule")));
    this.rule = h("details", {}, summary, h("div", { class: "stack rule" }, this.words, h("p", {}, this.edit)));
    const leave = h("button", { type: "button", class: "leave", ...named("leavePreset"), onclick: onLeave }, "×");
    this.head = h("div", { class: "game-head" }, this.rule, leave);
    this.grid = h("div", { class: "parameters" });
    this.keptNote = h("p", { class: "hint", role: "status" });
    this.questions = h("div", { class: "stack questions", "aria-live": "polite" });
    this.feedback = h("div", { class: "game-notes" });
    const parts = [this.head, this.grid, this.keptNote, this.questions, this.feedback];
    this.element = h("div", { class: "game", hidden: true }, parts);
  }

  /** Each of `wanted` has a `name`, its `choices`, and what its field shows. */
  show(game, wanted) {
    this.element.hidden = !game && !wanted.length;
    this.element.classList.toggle("is-game", Boolean(game));
    this.head.hidden = !game;
    if (game) this.#showRule(game);
    this.#showFields(wanted.slice(0, MOST_FIELDS));
  }

  /** `doubts` are pairs of a parameter's name and the spellings to choose from. */
  ask(doubts) {
    replace(this.questions, doubts.map(([name, readings]) => this.#fields.get(name)?.question?.(readings)));
  }

  #showRule({ preset, isIntact, isOpen }) {
    if (this.preset?.name !== preset.name) this.rule.open = false;
    this.title.textContent = isIntact ? preset.title_text : say("editedGame", { title: preset.title_text });
    this.edit.hidden = isOpen;
    if (this.preset === preset) return;
    this.preset = preset;
    const meanings = preset.parameters.map(({ name, meaning_text: meaning }) => h("li", {}, h("code", {}, name), ` ${meaning}`));
    replace(this.words, h("p", {}, preset.rule_text), h("pre", { tabindex: 0 }, preset.expression), h("ul", {}, meanings));
  }

  #showFields(wanted) {
    this.#fields = new Map(wanted.map(({ name, choices }) => [name, this.#fieldFor(name, choices)]));
    for (const each of wanted) this.#fields.get(each.name).show(each);
    const elements = [...this.#fields.values()].map(({ element }) => element);
    const present = this.grid.children;
    if (elements.length !== present.length || elements.some((element, place) => element !== present[place])) {
      const focused = this.grid.querySelector(":focus"); // a choice may bring a further query
      replace(this.grid, elements);
      focused?.focus();
    }
    const { name, value, typed } = this.#kept ?? {};
    const field = wanted.some((each) => each.name === name && each.value === value && each.about) && this.#fields.get(name);
    const note = field ? `${field.label}: ${say("keptToRange", { typed, ...field.ends })}` : "";
    if (note !== this.keptNote.textContent) replace(this.keptNote, note);
  }

  /** A field stays for as long as its choices do, so that it can be typed into. */
  #fieldFor(name, choices) {
    const present = this.#fields.get(name);
    if (present && JSON.stringify(present.choices ?? []) === JSON.stringify(choices)) return present;
    const onChange = (value, typed) => {
      this.#kept = typed ? { name, value, typed } : null;
      this.onValue(name, value);
    };
    return choices.length ? new QueryField(name, choices, onChange) : new ParameterField(name, onChange);
  }
}
