// The favourites: a row of chips that roll, and a dialog for saving, renaming and removing, out of a thumb's way.

import { announce, button, field, h, input, named, newId, replace, worded } from "../dom.js";
import { say } from "../language.js";
import { Refusal, refusal } from "../server.js";
import { favourites } from "../storage.js";
import { showUndo } from "../undo.js";
import { FavouriteList, freeName, isNameUsed } from "./favourite-list.js";
import { seedText, settingsWords } from "./settings-words.js";

const LONGEST_NAME = 60;

const tidyName = (text) => text.trim().replace(/\s+/g, " ").slice(0, LONGEST_NAME);
const withoutSeed = ({ seed, generator, ...settings }) => settings;
/** The first tap of the two may have opened the dialog under the finger. */
const isSecondTap = (event) => event.detail > 1;

function described(settings) {
  const { title, details } = settingsWords(settings);
  return [title, ...details].join(" · ");
}

export class Favourites {
  #list = new FavouriteList(() => this.show());

  /** `roll` is called with a chip's settings. `prepare` gives the present ones, or throws if they cannot be rolled. */
  constructor(roll, prepare) {
    Object.assign(this, { roll, prepare });
    const tool = (key, sign, onclick) => h("button", { type: "button", class: "tool", ...named(key), onclick }, sign);
    this.chips = h("ul", { class: "chips" });
    this.edit = tool("editFavourites", "✎", () => this.#openList());
    const add = tool("addFavourite", "☆", () => this.#openForm());
    this.element = h("section", { class: "favourites", ...named("favourites") }, this.chips, this.edit, add);
    this.rows = h("ul", { class: "favourite-rows" });
    this.problem = h("p", { class: "error", role: "alert" });
    this.dialog = h("dialog", {
      class: "favourite-dialog",
      onclose: showUndo,
      onclick: (event) => event.target === this.dialog && !isSecondTap(event) && this.dialog.close(),
    });
    // Not in `element`, which may lie within the view's own form.
    document.body.append(this.dialog);
    addEventListener("popstate", () => this.dialog.close());
  }

  show() {
    const entries = favourites.read();
    const rows = this.#list.rows;
    this.edit.hidden = !rows.length;
    replace(this.chips, entries.length ? entries.map((entry) => this.#chip(entry)) : this.#invitation());
    if (!this.isRenaming) replace(this.rows, rows.map((row) => this.#row(row)));
  }

  #invitation() {
    return h("li", { class: "hint" }, say("noFavourites"));
  }

  #chip({ name, settings }) {
    const seed = settings.seed && [" ", h("small", {}, seedText(settings))];
    const attributes = { type: "button", title: described(settings), onclick: () => this.roll(settings) };
    return h("li", {}, h("button", attributes, h("span", {}, name), seed));
  }

  #open(titleKey, kind, ...content) {
    const title = worded("h2", titleKey, { id: newId(), tabindex: -1, autofocus: true });
    const close = button("closeFavourites", (event) => isSecondTap(event) || this.dialog.close(), "quiet");
    const warning = !favourites.isLasting && worded("p", "notStored", { class: "note" });
    const head = h("div", { class: "row spread" }, title, close);
    replace(this.problem);
    replace(this.dialog, h("div", { class: `stack ${kind}` }, head, warning, content, this.problem));
    this.dialog.setAttribute("aria-labelledby", title.id);
    if (!this.dialog.open) this.dialog.showModal();
    showUndo();
  }

  #openList() {
    this.show();
    this.#open("favourites", "listing", this.rows);
  }

  async #openForm() {
    try {
      const { settings, outlines } = await this.prepare();
      if (outlines?.[0]?.dialect === "anydice") throw refusal("programHasOddsOnly");
      this.#open("addFavourite", "", this.#form(settings));
      this.dialog.querySelector("input").focus();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#open("addFavourite", "");
      replace(this.problem, `${say("favouriteNotSaved")} ${error.message}`);
    }
  }

  #form(settings) {
    const suggested = freeName(tidyName(settingsWords(settings).title));
    const chosenName = () => tidyName(name.value) || suggested;
    const oninput = () => {
      const isUsed = isNameUsed(chosenName());
      replace(hint, isUsed && say("nameWillReplace", { name: chosenName() }));
      replace(submit, say(isUsed ? "replaceFavourite" : "saveFavourite"));
    };
    const onsubmit = (event) => {
      event.preventDefault();
      const entry = { name: chosenName(), settings: keepsSeed.checked ? settings : withoutSeed(settings) };
      this.dialog.close();
      announce(say("saved", { name: entry.name }));
      this.#list.save(entry);
      const chip = this.chips.children[favourites.read().findIndex((other) => other.name === entry.name)];
      this.chips.scrollLeft = chip.offsetLeft;
      if (!favourites.isLasting) this.#openList(); // it says that the favourite will not last
    };
    const name = input({ maxlength: LONGEST_NAME, placeholder: suggested, autocapitalize: "sentences", oninput });
    const keepsSeed = h("input", { type: "checkbox" });
    const hint = h("p", { class: "note", role: "status" });
    const submit = h("button", { type: "submit", class: "primary" }, say("saveFavourite"));
    return h(
      "form",
      { class: "stack", onsubmit },
      h("p", { class: "hint summary" }, described(withoutSeed(settings))),
      h("div", { class: "row bottom" }, field("favouriteName", name, "grow"), submit),
      settings.seed && h("label", { class: "keeps-seed" }, keepsSeed, say("keepSeed", { seed: settings.seed })),
      hint,
    );
  }

  #row(row) {
    const { name, settings } = row.entry;
    const about = h("span", { class: "hint" }, described(settings));
    const step = (action) => (event) => {
      if (isSecondTap(event)) return;
      const place = [...this.rows.children].indexOf(event.target.closest("li"));
      replace(this.problem);
      action();
      this.rows.children[place]?.querySelector("button").focus({ preventScroll: true });
    };
    const tool = (key, sign, action) =>
      h("button", { type: "button", "aria-label": say(key, { name }), onclick: step(action) }, sign);
    if (row.offer) {
      const restore = tool("restoreFavourite", say("bringBackLost"), () => this.#list.restore(row));
      return h("li", { class: "lost" }, h("div", {}, h("s", {}, name), restore), about);
    }
    const control = input({ value: name, maxlength: LONGEST_NAME, "aria-label": say("renameFavourite", { name }) });
    control.addEventListener("change", () => this.#rename(row, control));
    const remove = tool("removeFavourite", "×", () => this.#list.remove(row.entry));
    return h("li", {}, control, remove, about);
  }

  /** The rows stay as they are, or the tap that ended the typing would find its button gone. */
  #rename(row, control) {
    const name = tidyName(control.value);
    const isRefused = name !== row.entry.name && isNameUsed(name);
    replace(this.problem, isRefused && say("nameIsUsed", { name }));
    if (name && name !== row.entry.name && !isRefused) {
      this.isRenaming = true;
      this.#list.rename(row.entry, name);
      this.isRenaming = false;
      row.entry = { ...row.entry, name };
      control.ariaLabel = say("renameFavourite", { name });
      control.nextElementSibling.ariaLabel = say("removeFavourite", { name });
    }
    control.value = row.entry.name;
  }
}
