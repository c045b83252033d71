// The last rolls.

import { button, h, replace, worded } from "../dom.js";
import { lang, say, shown } from "../language.js";
import { history } from "../storage.js";
import { offerUndo } from "../undo.js";
import { presetOf, settingsWords } from "./settings-words.js";

const MOST_ROLLS = 50;
const MOST_STORED_DICE = 1000;
const MOST_LISTED_DICE = 20;

const isSameRoll = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** A verdict, a label or a record in words. Null for a plain number. */
function resultWords({ rolls }) {
  if (rolls.length > 1) return rolls.map((roll) => `${roll.name} ${roll.total_text}`).join(", ");
  const [roll] = rolls;
  return roll.verdict?.text ?? (roll.label || typeof roll.total === "object" ? roll.total_text : null);
}

/** A die that shows something other than its value, such as a symbol or the tens of a percentile roll, keeps its words. */
function storedDice(answer) {
  const [english, german] = [answer.en, answer.de].map(({ rolls }) => rolls.flatMap((roll) => roll.dice));
  return english.slice(0, MOST_STORED_DICE).map(({ sides, value, kept, held, text }, place) => {
    const words = { en: text, de: german[place].text };
    const isPlain = Object.values(words).every((each) => each === String(value));
    return { sides, value, kept, ...(held && { held }), ...(!isPlain && { words }) };
  });
}

function entryOf({ settings, answer }) {
  const { expression, source, rolls, game, fallback_text: fallback } = answer[lang];
  const [{ total, total_text: text, label, verdict }] = rolls;
  const words = resultWords(answer[lang]);
  // The stored format has room for one number or label, so a record or a hand of cards is kept in words.
  const inWords = rolls.length > 1 ? words : typeof total === "object" ? text : null;
  return {
    settings,
    expression,
    total: inWords ?? total,
    label: inWords !== null || Boolean(label),
    dice: storedDice(answer),
    source,
    time: new Date().toISOString(),
    ...(game && { game: game.name }),
    ...(words !== null && { words: { en: resultWords(answer.en), de: resultWords(answer.de) } }),
    ...(verdict && { tone: verdict.tone }),
    ...(fallback && { fallback: true }),
  };
}

const storedWords = (words) => (typeof words?.[lang] === "string" ? words[lang] : null);

function resultView({ expression, total, label, words, tone }) {
  const labels = presetOf(expression)?.labels_text ?? {};
  const stored = storedWords(words);
  const text = stored ?? (label ? (Object.hasOwn(labels, total) ? labels[total] : total) : shown(total));
  return h("strong", { class: Boolean(stored || label) && "words", "data-tone": tone }, text);
}

function dieView({ value, kept, held, words }) {
  const text = storedWords(words) || (value === "" ? "–" : shown(value));
  if (!held) return h(kept ? "span" : "s", {}, text);
  return h(kept ? "span" : "s", { class: "was-held", title: say("wasHeld") }, text);
}

function entryView(entry, onclick) {
  const { title, details, isGame } = settingsWords(entry.settings, entry.expression, entry.game);
  const held = entry.dice.filter((die) => die.held).length;
  const notes = [
    held && say("heldInRoll", { count: held }),
    entry.fallback ? say("rolledByFallback") : entry.source === "random.org" && "RANDOM.ORG",
  ];
  const dice = entry.dice.slice(0, MOST_LISTED_DICE).map((die) => [dieView(die), " "]);
  const about = [...details, ...notes].filter(Boolean).map((detail) => ` · ${detail}`);
  return h(
    "li",
    {},
    h(
      "button",
      { type: "button", onclick },
      h("span", { class: "rolled" }, h(isGame ? "b" : "code", {}, title), about),
      h("span", { class: "values" }, dice, entry.dice.length > MOST_LISTED_DICE && "…"),
      resultView(entry),
    ),
  );
}

export class History {
  #clearings = []; // the offers to undo each Clear

  /** `roll` is called with the settings of an entry that was tapped. */
  constructor(roll) {
    this.roll = roll;
    this.list = h("ol", { class: "history" });
    this.heading = worded("h2", "history", { tabindex: -1 });
    this.clear = button("clearHistory", () => this.#clear(), "quiet");
    this.bringBack = button("bringBackLost", () => this.#clearings.at(-1).take(), "quiet");
    this.warning = worded("p", "notStored", { class: "note" });
    this.element = h(
      "section",
      { class: "card stack last-rolls" },
      h("div", { class: "row" }, this.heading, this.bringBack, this.clear),
      this.warning,
      this.list,
    );
  }

  remember(result) {
    history.change((entries) => [entryOf(result), ...entries].slice(0, MOST_ROLLS));
    this.show();
  }

  show() {
    const entries = history.read();
    this.clear.disabled = !entries.length;
    this.bringBack.hidden = !this.#clearings.length;
    this.warning.hidden = history.isLasting;
    const hadFocus = this.list.contains(document.activeElement);
    const views = entries.map((entry) => entryView(entry, () => this.roll(entry.settings)));
    replace(this.list, views.length ? views : h("li", { class: "hint" }, say("noHistory")));
    if (hadFocus) this.list.querySelector("button")?.focus({ preventScroll: true });
  }

  #clear() {
    const cleared = history.read();
    history.change(() => []);
    const offer = offerUndo(
      () => say("historyCleared"),
      () => {
        this.#clearings = this.#clearings.filter((other) => other !== offer);
        history.change((since) =>
          [...since, ...cleared.filter((entry) => !since.some((other) => isSameRoll(entry, other)))]
            .sort((one, other) => Date.parse(other.time) - Date.parse(one.time) || 0)
            .slice(0, MOST_ROLLS),
        );
        this.show();
      },
    );
    this.#clearings.push(offer);
    this.show();
    this.heading.focus({ preventScroll: true });
  }
}
