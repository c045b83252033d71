// The field of one parameter. What is typed into it keeps to a preset's range; what a link brings stays as it is.

import { h, input, newId, replace } from "./dom.js";
import { say, shown, wholeNumber } from "./language.js";

const LONG_VALUE = 5;

export class ParameterField {
  #label = h("label");
  #hint = h("small", { class: "unseen", id: newId() });
  #about = null;
  #standard = "";

  /** `onChange` gets the new value, and what was typed instead if that lay outside the range. */
  constructor(name, onChange) {
    Object.assign(this, { name, onChange });
    this.control = input({
      id: newId(),
      "aria-describedby": this.#hint.id,
      oninput: () => onChange(this.control.value),
      // Not while typing: 1 is on the way to 15, also where the range starts at 5.
      onchange: () => this.#keepToRange(),
      onfocus: () => this.#about && this.control.select(),
      onblur: () => this.#about && (this.control.value ||= this.#standard),
      onkeydown: (event) => this.#onKey(event),
    });
    // The arrow keys do the same, so Tab goes from field to field.
    const side = (sign, by) => h("button", { type: "button", tabindex: -1, onclick: () => this.#step(by) }, sign);
    [this.less, this.more] = [side("−", -1), side("+", 1)];
    this.#label.htmlFor = this.control.id;
    const box = h("div", { class: "steps-of" }, h("div", {}, this.less, this.control, this.more));
    this.element = h("div", { class: "field parameter" }, this.#label, box, this.#hint);
  }

  /** `standard` counts while there is no value. `about` is the parameter's entry in a preset, if it has one. */
  show({ value, standard, about, takesRanges }) {
    [this.#about, this.#standard] = [about, String(standard ?? "")];
    const isTypedInto = document.activeElement === this.control;
    const text = value ?? (about && !(isTypedInto && !this.control.value) ? this.#standard : "");
    if (this.control.value !== text) this.control.value = text;
    this.control.placeholder = this.#standard;
    // A phone's pad of digits has no minus, and nothing to write a range with.
    this.control.inputMode = about?.min >= 0 && !takesRanges ? "numeric" : "text";
    this.label = about ? (about.label_text ?? about.meaning_text) : this.name;
    replace(this.#label, this.label);
    this.element.title = about ? `${about.meaning_text} (${say("range", this.ends)})` : "";
    replace(this.#hint, this.element.title);
    this.element.classList.toggle("wide", !about || (text.length > LONG_VALUE && !isTypedInto));
    const number = this.#number;
    this.less.hidden = this.more.hidden = !about || number === null;
    [this.less.disabled, this.more.disabled] = [number <= about?.min, number >= about?.max];
    this.less.ariaLabel = say("oneLess", { name: this.label });
    this.more.ariaLabel = say("oneMore", { name: this.label });
  }

  get ends() {
    return { low: shown(this.#about.min), high: shown(this.#about.max) };
  }

  /** Asks which of these spellings is meant by what the field holds. */
  question(readings) {
    const use = (reading) => {
      this.control.focus();
      this.onChange(reading);
    };
    return h(
      "p",
      { class: "note row" },
      h("span", {}, say("whichReading", { name: this.label, typed: this.control.value.trim() })),
      readings.map((each) => h("button", { type: "button", class: "code", onclick: () => use(each) }, each)),
    );
  }

  get #number() {
    return wholeNumber(this.control.value || this.#standard);
  }

  #within(number) {
    return Math.min(this.#about.max, Math.max(this.#about.min, number));
  }

  #step(by) {
    this.onChange(String(this.#within(this.#number + by)));
  }

  #onKey(event) {
    const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!by || this.more.hidden) return;
    event.preventDefault();
    this.#step(by);
  }

  #keepToRange() {
    const typed = this.control.value;
    const ends = typed.split("..").map(wholeNumber);
    if (!this.#about || ends.includes(null)) return;
    const kept = ends.map((end) => this.#within(end));
    if (kept.some((end, place) => end !== ends[place])) this.onChange(kept.join(".."), typed);
  }
}
