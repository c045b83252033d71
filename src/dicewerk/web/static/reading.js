// From the editor's keys to a request: the server outlines the texts, and says which of the other keys they use.

import { DIALECTS } from "./dialects.js";
import { lang } from "./language.js";
import { filtered, gameKey, gameOf, isParameterKey, keyInUse, ownKey, placeOf, sharedKey, textKey, valuesUnder } from "./line-keys.js";
import { CHOICE_OF_NOTHING } from "./query-field.js";
import { Refusal, ask, refusal } from "./server.js";

const MODES = ["advantage", "disadvantage"];
const isGiven = (value) => Boolean(value?.trim()) || value === CHOICE_OF_NOTHING;
const given = (entries) =>
  Object.fromEntries(entries.filter(([, value]) => isGiven(value)).map(([name, value]) => [name, value.trim()]));
const lineParameters = (own) => own.some((values) => Object.keys(values).length) && { line_parameters: own };
const namesOf = ({ outline }) => Object.keys(outline.parameters);

export class Reader {
  #last = null;
  /** Values whose names left the texts. They come back with their names, so that a slip of the finger loses none. */
  setAside = {};

  /** `lineCount` is the most texts that there can be. The rest are the editor's options. */
  constructor({ lineCount, several, ranges, isForDie, standIn }) {
    Object.assign(this, { lineCount, several, ranges, isForDie, standIn });
  }

  /** One for each line. An intact preset goes by its name, which brings its ranges and its words. */
  texts(settings) {
    return Array.from({ length: this.lineCount }, (_, place) => {
      const [text, game] = [settings[textKey(place)] ?? "", gameOf(settings, place)];
      if (game?.isIntact) return `@${game.preset.name}`;
      return text.trim() ? text : place ? "" : (this.standIn?.(settings) ?? "");
    });
  }

  /** All that a reading depends on. */
  request(settings) {
    const texts = this.texts(settings);
    const places = texts.flatMap((text, place) => (text || !place ? [place] : []));
    const under = (start) => given(Object.entries(valuesUnder(settings, start)));
    const own = places.map((place) => (this.several ? under(ownKey(place, "")) : {}));
    return {
      expressions: places.map((place) => texts[place]),
      parameters: under("p."),
      ...lineParameters(own),
      ...this.#manner(settings),
      places,
      lang,
    };
  }

  /** `lines` are the texts that are not empty, each with its `place`, its `outline` and its `error`. */
  async read(asked) {
    const texts = this.texts(asked);
    let [settings, lines] = [asked, await this.#outline(asked)];
    const missed = filtered(this.setAside, (key) => !(key in asked) && this.#keysInUse(asked, lines).has(key));
    if (Object.keys(missed).length) lines = await this.#outline((settings = { ...asked, ...missed }));
    // A second text in a series is what the first is tested against, and is not rolled.
    const takesMode = lines.slice(0, this.several ? undefined : 1).some(({ outline }) => outline.takes_advantage);
    const isHalfTyped = lines.some(({ error }) => error?.code === "syntax");
    const tidied = this.#tidied(settings, lines, takesMode, isHalfTyped);
    return { settings: Object.freeze(tidied), texts, lines, takesMode, isHalfTyped };
  }

  /** The options of a request for the texts of a reading that has no error. */
  options({ settings, lines }) {
    const options = { parameters: {}, ...this.#manner(settings) };
    const own = lines.map(() => ({}));
    for (const [each, { place, outline }] of lines.entries()) {
      for (const name of Object.keys(outline.parameters)) {
        const key = keyInUse(settings, place, name);
        if (!isGiven(settings[key])) continue;
        const value = settings[key].trim();
        if (this.ranges && outline.swept.includes(name)) {
          if ((options.for?.[name] ?? value) !== value) throw refusal("twoRanges", { name });
          options.for = { ...options.for, [name]: value };
        } else (placeOf(key) === undefined ? options.parameters : own[each])[name] = value;
      }
    }
    // A line that is left at its default must not run along with another line's own range.
    for (const [each, { outline }] of lines.entries()) {
      const resting = Object.keys(options.for ?? {}).filter((name) => name in outline.parameters && !outline.swept.includes(name));
      for (const name of resting) own[each][name] ??= options.parameters[name] ?? outline.parameters[name];
    }
    for (const name of Object.keys(options.for ?? {})) delete options.parameters[name];
    Object.assign(options, lineParameters(own));
    return options;
  }

  /** How the texts are to be read. A text that stands in for an empty one is in our own notation. */
  #manner(settings) {
    const { mode, dialect, e } = settings;
    const hasDialect = DIALECTS.has(dialect) && !this.isForDie && e?.trim();
    const game = gameOf(settings, 0);
    return {
      ...(MODES.includes(mode) && { [mode]: true }),
      ...(hasDialect && { dialect }),
      ...(game && !game.isIntact && { game: game.preset.name }),
    };
  }

  async #outline(settings) {
    const { places, ...request } = this.request(settings);
    const key = JSON.stringify(request);
    if (this.#last?.key !== key) this.#last = { key, answer: ask("ui/outline", request) };
    try {
      const { outlines } = await this.#last.answer;
      return outlines.map((outline, each) => {
        const line = { place: places[each], outline };
        return { ...line, error: outline.error && this.#errorOf(line, settings) };
      });
    } catch (error) {
      this.#last = null;
      throw error;
    }
  }

  /** Where a name only lacks its value, the remedy is its field. */
  #errorOf({ place, outline: { error, parameters } }, settings) {
    const lacksValue = (name) => parameters[name] === null && !isGiven(settings[keyInUse(settings, place, name)]);
    const name = error.code === "unknown_name" && Object.keys(parameters).find(lacksValue);
    const marked = [...(error.expression ?? "")].slice(error.start, error.end).join("");
    return name && name === marked ? refusal("missingParameter", { name }, error) : new Refusal(error);
  }

  #keysInUse(settings, lines) {
    const keyOf = (place) => (name) => (this.several ? keyInUse(settings, place, name) : sharedKey(name));
    return new Set(lines.flatMap((line) => namesOf(line).map(keyOf(line.place))));
  }

  /** Without the keys that have no effect. A half-typed text may need its own again in a moment. */
  #tidied(settings, lines, takesMode, isHalfTyped) {
    const used = this.#keysInUse(settings, lines);
    const isStillGame = (place) => {
      const [game, line] = [gameOf(settings, place), lines.find((each) => each.place === place)];
      const names = game?.preset.parameters.map(({ name }) => name);
      return game?.isOpen && (isHalfTyped || !names.length || namesOf(line).some((name) => names.includes(name)));
    };
    return filtered(settings, (key) => {
      const place = placeOf(key);
      if (place >= this.lineCount) return false;
      if (isParameterKey(key)) return isHalfTyped || used.has(key);
      if (key === gameKey(place)) return isStillGame(place);
      if (key === "mode") return MODES.includes(settings.mode) && (takesMode || isHalfTyped);
      return key !== "dialect" || (DIALECTS.has(settings.dialect) && !this.isForDie);
    });
  }
}
