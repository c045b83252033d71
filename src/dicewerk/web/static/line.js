// One text of the notation, with its reading, its translation or its error below it.

import { CodeBox } from "./code-box.js";
import { DIALECTS } from "./dialects.js";
import { button, h, named, newId, replace, worded } from "./dom.js";
import { GameCard } from "./game-card.js";
import { say } from "./language.js";

const CONTEXT = 30;
const LONG_READING = 220;

/** An error with its place marked. `use` is called with a suggestion that was clicked. */
export function errorView(error, text, use) {
  const characters = [...(text ?? "")]; // places count code points
  const part = (from, to) => characters.slice(Math.max(0, from), to).join("");
  const { start, end } = error;
  return h(
    "div",
    { class: "error", role: "alert" },
    h("p", {}, error.message),
    text?.includes("\n") && start != null && h("small", {}, say("inLine", { line: part(0, start).split("\n").length })),
    text != null &&
      start != null &&
      h(
        "code",
        {},
        part(start - CONTEXT, start).split("\n").at(-1),
        h("mark", {}, part(start, Math.min(end, start + 200)) || "\u00a0"),
        part(end, end + CONTEXT).split("\n")[0],
      ),
    use &&
      error.suggestions?.length > 0 &&
      h(
        "p",
        { class: "row" },
        say("suggestions"),
        error.suggestions.map((each) => h("button", { type: "button", class: "code", onclick: () => use(each) }, each)),
      ),
  );
}

/** A long one is folded, so that it does not push the fields below out of sight. */
function readingView(reading) {
  const words = h("p", { class: "reading" }, reading);
  return reading.length > LONG_READING ? h("details", {}, h("summary", {}, say("reading")), words) : words;
}

function translationView({ dialect, translation, roll_count: count }, take) {
  const isOneText = !(count > 1);
  const from = say("translatedFrom", { tool: DIALECTS.get(dialect) });
  return h(
    "div",
    { class: "translation" },
    h(
      "div",
      { class: "row spread" },
      h("span", { class: "hint" }, from),
      isOneText && button("takeTranslation", take, "link"),
    ),
    h("code", { tabindex: 0 }, translation),
  );
}

export class Line {
  isProgram = false; // as it was last read, so that the colours hold while typing
  #isTyped = false;
  #game;

  /** `actions` are those of its game's card, with `onText`, `onTake`, and perhaps `onRemove` and `toOdds`. */
  constructor({ key, placeholder, showsKeys }, actions) {
    this.actions = actions;
    this.card = new GameCard(actions);
    this.feedback = h("div", { class: "feedback", id: newId() });
    const oninput = () => {
      this.#isTyped = true;
      actions.onText(this.area.value);
    };
    this.box = new CodeBox({ id: newId(), placeholder, "aria-describedby": this.feedback.id, oninput });
    this.area = this.box.area;
    this.keys = h("p", { class: "keys" });
    const remove = { type: "button", class: "remove", ...named("removeExpression"), onclick: actions.onRemove };
    this.text = h(
      "div",
      {},
      h("div", { class: "field" }, worded("label", key, { for: this.area.id }), this.box.element, showsKeys && this.keys),
      this.feedback,
      actions.onRemove && h("button", remove, "×"),
    );
    this.element = h("div", { class: "line" }, this.text, this.card.element);
  }

  /** A game stands in the place of its text, unless that is being typed or edited. */
  showText(text, game) {
    if (this.area.value !== text) [this.area.value, this.#isTyped] = [text, false];
    this.#game = game;
    this.text.hidden = Boolean(game) && !game.isOpen && !this.#isTyped;
  }

  /** With neither an outline nor an error, nothing is known about the text just now. */
  show({ outline, error, mode } = {}) {
    if (outline) this.isProgram = outline.dialect === "anydice";
    this.area.setAttribute("aria-invalid", Boolean(error));
    // An intact preset is sent by its name, so an error's places are not those of the text in the box.
    const hasPlaces = !this.#game?.isIntact;
    this.box.paint(error?.start != null && hasPlaces ? error : null, this.isProgram);
    replace(this.keys, say(this.box.enterMakesLine ? "keysOfLines" : "keysOfLine"));
    const [used, unused] = this.text.hidden ? [this.card.feedback, this.feedback] : [this.feedback, this.card.feedback];
    replace(unused);
    replace(used, this.#feedback(outline, error, mode, hasPlaces));
  }

  #feedback(outline, error, mode, hasPlaces) {
    const { onText, onTake, toOdds } = this.actions;
    const thenFocus = (action) => (value) => (action(value), this.area.focus());
    if (outline && this.isProgram && toOdds)
      return h("p", { class: "note row" }, h("span", {}, say("programHasOddsOnly")), button("toOdds", toOdds, "quiet"));
    if (error) return errorView(error, hasPlaces ? this.area.value : null, thenFocus(onText));
    return [
      outline?.translation && translationView(outline, thenFocus(onTake)),
      mode && h("p", { class: "line-mode" }, say(outline.takes_advantage ? `with.${mode}` : `without.${mode}`)),
      outline?.reading && !this.text.hidden && readingView(outline.reading),
      outline?.notes?.map((note) => h("p", { class: "note" }, note)),
    ];
  }
}
