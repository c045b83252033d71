// The field of a macro's query that offers choices.

import { h, newId } from "./dom.js";

// An empty value means "not given", in a field and in a link. So a choice of nothing is held as a no-break space.
export const CHOICE_OF_NOTHING = "\u00a0";

export class QueryField {
  /** `choices` are pairs of a label and a value. */
  constructor(name, choices, onChange) {
    this.choices = choices;
    this.control = h(
      "select",
      { id: newId(), onchange: () => onChange(this.control.value) },
      choices.map(([label, each]) => h("option", { value: each.trim() ? each : CHOICE_OF_NOTHING }, label)),
    );
    this.element = h("div", { class: "field parameter wide" }, h("label", { for: this.control.id }, name), this.control);
  }

  /** A value that a link brings is offered too, if it is none of the choices. */
  show({ value }) {
    const { options } = this.control;
    if (value && ![...options].some((each) => each.value === value)) this.control.append(h("option", { value }, value));
    const wanted = value ?? options[0].value;
    if (this.control.value !== wanted) this.control.value = wanted;
  }
}
