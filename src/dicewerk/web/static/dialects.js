// The tools whose texts the server can read, and the switch between them.

import { h, newId, worded } from "./dom.js";

export const DIALECTS = new Map([
  ["anydice", "AnyDice"],
  ["roll20", "Roll20"],
  ["foundry", "Foundry"],
  ["avrae", "Avrae"],
]);

/** Its empty value is our own notation, with which the server also recognises what is plainly another tool's. */
export function dialectSwitch() {
  const control = h(
    "select",
    { id: newId() },
    worded("option", "ownDialect", { value: "" }),
    [...DIALECTS].map(([value, name]) => h("option", { value }, name)),
  );
  return {
    element: h("div", { class: "dialect" }, worded("label", "dialect", { for: control.id }), control),
    get value() {
      return control.value;
    },
    set value(value) {
      control.value = DIALECTS.has(value) ? value : "";
    },
  };
}
