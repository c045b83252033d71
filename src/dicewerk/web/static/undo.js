// The toast that offers to take a step back. It lies over the top of the page, far from the thumb, and moves nothing.

import { announce, button, h, named, replace } from "./dom.js";

const SHOWN_MILLISECONDS = 12000;

let offers = []; // the newest is last, and is the one shown
let timer;
const message = h("span");
const toast = h(
  "div",
  { class: "toast", role: "group", ...named("undo") },
  message,
  button("undo", () => offers.at(-1).take()),
  h("button", { type: "button", ...named("closeToast"), onclick: dismiss }, "×"),
);

function dismiss() {
  offers = [];
  showUndo();
}

function dismissLater() {
  clearTimeout(timer);
  timer = setTimeout(toast.matches(":focus-within, dialog *") ? dismissLater : dismiss, SHOWN_MILLISECONDS);
}

/** Call it when the language changes, and when a dialog opens or closes: outside an open one, nothing can be tapped. */
export function showUndo() {
  if (!offers.length) return toast.remove();
  replace(message, offers.at(-1).text());
  const parent = document.querySelector("dialog:modal") ?? document.body;
  if (toast.parentElement !== parent) parent.append(toast);
  dismissLater();
}

/**
 * `text` says what was done; as a function, it follows the language. Offers pile up, and are taken back newest first.
 * The offer that is returned can be taken or withdrawn from elsewhere, also once the toast has gone.
 */
export function offerUndo(text, undo) {
  const offer = {
    text: typeof text === "function" ? text : () => text,
    withdraw() {
      offers = offers.filter((other) => other !== offer);
      showUndo();
    },
    take() {
      offer.withdraw();
      undo();
    },
  };
  offers.push(offer);
  showUndo();
  announce(offer.text());
  return offer;
}
