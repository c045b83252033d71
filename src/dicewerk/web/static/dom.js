// Building elements. Text only ever goes in as text nodes, so nothing that users type can become markup.

import { say } from "./language.js";

const SVG = "http://www.w3.org/2000/svg";
let lastId = 0;

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  replace(element, children);
  return element;
}

export function replace(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
}

export const h = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS(SVG, tag), attributes, children);
export const newId = () => `part-${++lastId}`;

/** An element whose text follows the language. */
export const worded = (tag, key, attributes = {}) => h(tag, { ...attributes, "data-word": key }, say(key));

/** Attributes for a name that only screen readers get, and that follows the language. */
export const named = (key) => ({ "aria-label": say(key), "data-name": key });

/** Attributes for a placeholder that follows the language. */
export const example = (key) => ({ placeholder: say(key), "data-example": key });

export function translatePage() {
  for (const element of document.querySelectorAll("[data-word]")) element.textContent = say(element.dataset.word);
  for (const element of document.querySelectorAll("[data-name]")) element.ariaLabel = say(element.dataset.name);
  for (const element of document.querySelectorAll("[data-example]")) element.placeholder = say(element.dataset.example);
}

export const button = (key, onclick, kind = "") => worded("button", key, { type: "button", class: kind, onclick });

export const input = (attributes = {}) =>
  h("input", { type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: "false", ...attributes });

export const select = (options) =>
  h(
    "select",
    {},
    options.map(([value, key]) => worded("option", key, { value })),
  );

export function field(key, control, kind = "") {
  control.id ||= newId();
  return h("div", { class: `field ${kind}` }, worded("label", key, { for: control.id }), control);
}

/** One of several, as a row of buttons. Each option is a value and the key of its words, or an element to show. */
export function choice(key, options, onchange, kind = "segments") {
  const name = newId();
  const radios = options.map(([value]) => h("input", { type: "radio", name, value, onchange }));
  const labels = options.map(([, shown], place) =>
    h("label", {}, radios[place], typeof shown === "string" ? worded("span", shown) : shown),
  );
  radios[0].checked = true;
  return {
    element: h("div", { class: kind, role: "radiogroup", ...named(key) }, labels),
    get value() {
      return radios.find((radio) => radio.checked).value;
    },
    set value(value) {
      (radios.find((radio) => radio.value === value) ?? radios[0]).checked = true;
    },
  };
}

/** Tie a field or a `choice` to one key of a state. `fallback` is what it shows while the key has no value. */
export function bind(control, state, key, fallback = "") {
  const element = control.element ?? control;
  const isTypedInto = element.matches("input, textarea");
  let isWriting = false;
  const show = () => {
    const value = state.settings[key] ?? fallback;
    // A field that is being typed into keeps its caret, and may be empty for a moment.
    if (!isWriting && control.value !== value) control.value = value;
  };
  element.addEventListener("input", () => {
    isWriting = true;
    state.change({ [key]: !isTypedInto && control.value === fallback ? "" : control.value });
    isWriting = false;
  });
  element.addEventListener("focusout", show);
  state.watch((after, before) => after[key] !== before[key] && show());
  show();
  return control;
}

export function announce(text) {
  const announcer = document.getElementById("announcer");
  // A new node, so that the same result twice is read out twice.
  replace(announcer, h("span", {}, text));
}

export function debounced(milliseconds, action) {
  let timer;
  const later = () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
  later.cancel = () => clearTimeout(timer);
  return later;
}
