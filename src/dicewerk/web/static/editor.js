// Where the notation is typed: one or more texts, each with its reading or its error, their fields, and presets.
// It shows and changes the keys of line-keys.js, `mode` and `dialect` in its view's state.

import { dialectSwitch } from "./dialects.js";
import { bind, button, choice, debounced, h, worded } from "./dom.js";
import { changesFor, fieldsOf, needsOf } from "./line-fields.js";
import { MOST_LINES, filtered, gameKey, gameOf, isEditorKey, isParameterKey, sharedKey, textKey, withoutLine } from "./line-keys.js";
import { Line } from "./line.js";
import { PresetPicker } from "./preset-picker.js";
import { keysOfLine, keysOfPreset, withLine, withRuleOpen } from "./preset-steps.js";
import { Reader } from "./reading.js";
import { Refusal, awaitingWords, refusal, whenServerIsBack } from "./server.js";

const MODES = [
  ["", "normal"],
  ["advantage", "advantage"],
  ["disadvantage", "disadvantage"],
];

export class Editor {
  #lines = [];
  #needs = []; // for each line, the parameters that it was last seen to ask for
  #reading = null; // of the present settings, once it has come
  #question = null; // all that this reading depends on
  #laterError = null; // one that only the view's request found in a text
  #takesMode = false;
  #typed = new Set(); // the names whose values did not come with a link or from the history
  #beforePreset = new Map(); // by place, the keys that a preset replaced
  #presets = new PresetPicker((preset) => this.#pick(preset));
  #readSoon = debounced(120, () => this.#refresh());

  /**
   * `keys` label the texts that are always there; with `several`, more can be added. `standIn` gives, for some
   * settings, the text that counts while the first is empty. With `ranges`, a parameter may run over one. `isForDie`
   * says that a single die is wanted, which needs no hint on writing several lines, and no dialect. A view that
   * cannot run an AnyDice program gives `toOdds`, which takes the text to the one that can.
   */
  constructor({ state, keys, placeholders = [], several, ranges, isForDie, standIn, toOdds }) {
    Object.assign(this, { state, keys, placeholders, several, ranges, isForDie, standIn, toOdds });
    this.reader = new Reader({ lineCount: several ? MOST_LINES : keys.length, several, ranges, isForDie, standIn });
    this.list = h("div", { class: "stack" });
    while (this.#lines.length < keys.length) this.#addLine();
    // Only the game of a text that always stands alone can be placed apart from it.
    this.game = several || keys.length > 1 ? h("div", { hidden: true }) : this.#lines[0].card.element;
    this.picker = this.#presets.element;
    this.mode = bind(choice("mode", MODES), state, "mode");
    this.adder = several && button("addExpression", () => this.#compare(), "quiet");
    this.rangeHint = worded("p", "rangeHint", { class: "hint" });
    this.offline = worded("p", awaitingWords, { class: "note", role: "status", hidden: true });
    this.dialect = bind(dialectSwitch(), state, "dialect");
    const tools = h("div", { class: "row" }, this.picker, this.adder, !isForDie && this.dialect.element);
    this.element = h("div", { class: "stack editor" }, this.list, this.offline, this.rangeHint, tools);
    state.watch((_after, _before, cause) => this.#follow(cause));
    whenServerIsBack(() => this.translate());
    this.#draw();
    this.#readSoon();
  }

  get isEmpty() {
    return !this.state.settings.e?.trim();
  }

  get isProgram() {
    return this.#lines[0].isProgram;
  }

  /** One for each line, empty ones too. */
  get texts() {
    return this.reader.texts(this.state.settings).slice(0, this.#lines.length);
  }

  /** The preset of the first line, also while its rule is edited. */
  get preset() {
    return gameOf(this.state.settings, 0)?.preset;
  }

  /** What a request for the present settings needs, whatever becomes of them meanwhile. It throws a Refusal. */
  async prepare() {
    const lineCount = this.#lines.length;
    this.#laterError = null;
    const reading = await this.#read();
    if (this.#isInDoubt(reading) || reading.lines.some(({ error }) => error))
      throw refusal("seeNotation", {}, { isShown: true });
    const { settings, texts, lines } = reading;
    const outlines = lines.map(({ outline }) => outline);
    return { settings, texts: texts.slice(0, lineCount), options: this.reader.options(reading), outlines };
  }

  /** True if the error belongs to one of the texts, and is now shown there. */
  showError(error) {
    if (error.isShown) return true;
    const line = this.#lines[this.texts.indexOf(error.expression)];
    if (!line?.area.value.trim() || error.start == null) return false;
    this.#laterError = { line, error };
    this.#draw();
    return true;
  }

  translate() {
    this.#draw();
    this.#refresh();
  }

  #questionOf(settings) {
    return JSON.stringify([this.reader.request(settings), filtered(settings, isEditorKey)]);
  }

  #follow(cause) {
    if (cause === "tidy") return;
    const isTyping = cause === "user" || cause === "amend";
    const { settings } = this.state;
    if (cause === "address") {
      this.#typed.clear();
      this.#beforePreset.clear();
    }
    const isOtherQuestion = this.#questionOf(settings) !== this.#question;
    if (!isTyping && isOtherQuestion) {
      this.reader.setAside = {};
      this.#needs = [];
      while (this.#lines.length > this.keys.length && !settings[textKey(this.#lines.length - 1)]) this.#dropLastLine();
    }
    if (!isOtherQuestion) return;
    [this.#question, this.#reading, this.#laterError] = [this.#questionOf(settings), null, null];
    this.#draw();
    if (isTyping) this.#readSoon();
    else queueMicrotask(() => this.#refresh()); // the view may yet add its defaults
  }

  #refresh() {
    this.#read().catch((error) => {
      if (!(error instanceof Refusal)) throw error;
    });
  }

  /** A reading is only shown, and only tidies the state, if the state still asks what it answers. */
  async #read() {
    this.#readSoon.cancel();
    const asked = this.state.settings;
    const question = this.#questionOf(asked);
    const isCurrent = () => this.#questionOf(this.state.settings) === question;
    try {
      const reading = await this.reader.read(asked);
      this.offline.hidden = true;
      if (isCurrent()) this.#take(reading);
      return reading;
    } catch (error) {
      if (error.code === "offline") this.offline.hidden = false;
      else if (error instanceof Refusal && isCurrent()) this.#lines[0].show({ error });
      throw error;
    }
  }

  #take(reading) {
    const { settings } = this.state;
    const gone = filtered(settings, (key) => isEditorKey(key) && !(key in reading.settings));
    const aside = { ...this.reader.setAside, ...filtered(gone, isParameterKey) };
    this.reader.setAside = filtered(aside, (key) => !(key in reading.settings));
    this.#needs = this.#lines.map((_, place) => {
      const outline = reading.lines.find((line) => line.place === place)?.outline;
      const needed = needsOf(gameOf(reading.settings, place), outline);
      // While a text is half typed, its fields stay.
      return outline?.error?.code === "syntax" ? new Map([...(this.#needs[place] ?? []), ...needed]) : needed;
    });
    const kept = filtered(settings, (key) => !(key in gone));
    this.state.replace({ ...kept, ...filtered(reading.settings, isEditorKey) }, "tidy");
    [this.#question, this.#reading] = [this.#questionOf(this.state.settings), reading];
    this.#takesMode = reading.takesMode;
    this.#draw();
  }

  /** The values of a line that have two readings, each with its spellings. */
  #doubts({ outline }) {
    return Object.entries(outline.readings)
      .map(([name, readings]) => [name, readings.filter((each) => this.ranges || !/\.\.|,/.test(each))])
      .filter(([, readings]) => readings.length);
  }

  /** A value from a link keeps the reading that it was saved with. */
  #isInDoubt({ lines }) {
    return lines.some((line) => this.#doubts(line).some(([name]) => this.#typed.has(name)));
  }

  #draw() {
    const { settings } = this.state;
    const count = this.reader.texts(settings).findLastIndex(Boolean) + 1;
    while (this.#lines.length < count) this.#addLine();
    const games = this.#lines.map((_, place) => gameOf(settings, place));
    this.#needs = games.map((game, place) => (game?.isIntact ? needsOf(game) : (this.#needs[place] ?? new Map())));
    const fields = fieldsOf(settings, this.#needs, this.ranges);
    const read = this.#reading?.lines ?? [];
    const waits = this.#isInDoubt({ lines: read });
    this.#lines.forEach((line, place) => {
      const own = read.find((each) => each.place === place);
      line.showText(settings[textKey(place)] ?? "", games[place]);
      line.card.show(games[place], fields[place]);
      line.card.ask(own ? this.#doubts(own) : []);
      line.show(own && !waits ? { ...own, mode: this.several && read.length > 1 && settings.mode } : {});
    });
    this.#laterError?.line.show(this.#laterError);
    this.mode.element.hidden = !this.#takesMode && !settings.mode;
    const isForeign = settings.dialect || read.some(({ outline }) => outline.translation);
    this.rangeHint.hidden = !this.ranges || !fields.flat().length || Boolean(isForeign);
    const isComparison = this.several && this.#lines.length > 1;
    this.#presets.show(!isComparison && games[0]?.isIntact ? games[0].preset : null, isComparison ? "addPreset" : "choosePreset");
    // Presets are in our own notation, and the lines share their dialect. A program brings its own comparisons.
    this.picker.disabled = this.#placeForPreset() >= MOST_LINES || Boolean(settings.dialect && count > 1);
    if (this.adder) this.adder.hidden = this.isProgram || this.#lines.length >= MOST_LINES;
  }

  #addLine() {
    const place = this.#lines.length;
    const { state, toOdds } = this;
    const looks = { key: this.keys[place] ?? "otherExpression", placeholder: this.placeholders[place], showsKeys: !this.isForDie };
    const line = new Line(looks, {
      onText: (text) => state.change({ [textKey(place)]: text, ...(!text.trim() && { [gameKey(place)]: "" }) }),
      onValue: (name, value) => this.#setValue(place, name, value),
      onEdit: () => this.#openRule(place),
      onLeave: () => this.#leave(place),
      onTake: () => this.#takeTranslations(),
      onRemove: place >= this.keys.length && (() => this.#remove(place)),
      toOdds,
    });
    this.#lines.push(line);
    this.list.append(line.element);
  }

  #dropLastLine() {
    this.#lines.pop().element.remove();
  }

  #compare() {
    this.#addLine();
    this.#draw();
    this.#lines.at(-1).area.focus();
  }

  #remove(place) {
    this.#dropLastLine();
    this.#beforePreset.clear();
    this.state.replace(withoutLine(this.state.settings, place), "step");
    this.#draw();
    this.adder.focus();
  }

  #setValue(place, name, value) {
    this.#typed.add(name);
    const { settings } = this.state;
    this.state.change(this.several ? changesFor(settings, this.#needs, place, name, value) : { [sharedKey(name)]: value });
    this.#draw(); // also if a value was kept to what it was
  }

  /** All texts change together, since they share the dialect. */
  #takeTranslations() {
    const translated = this.#reading.lines.filter(({ outline }) => outline.translation);
    const texts = translated.map(({ place, outline }) => [textKey(place), outline.translation]);
    this.state.change({ ...Object.fromEntries(texts), dialect: "" }, "step");
  }

  #isAlone(place) {
    return this.texts.every((text, other) => other === place || !text);
  }

  /** In a comparison it is an empty line or a new one. */
  #placeForPreset() {
    if (!this.several || this.#lines.length === 1) return 0;
    const empty = this.texts.indexOf("");
    return empty < 0 ? this.#lines.length : empty;
  }

  #pick(preset) {
    const { settings } = this.state;
    const place = this.#placeForPreset();
    const isAlone = this.#isAlone(place);
    if (!gameOf(settings, place)) this.#beforePreset.set(place, keysOfLine(settings, place, isAlone));
    // Two texts that cannot have values of their own share them, so a default there would change the other text.
    const brought = isAlone || this.several ? preset : { ...preset, parameters: [] };
    const keys = keysOfPreset(brought, place, this.several && (place > 0 || !isAlone));
    this.state.replace(withLine(settings, place, isAlone, keys), "step");
  }

  #openRule(place) {
    const { settings } = this.state;
    const { preset } = gameOf(settings, place);
    this.state.replace(withRuleOpen(settings, place, preset, this.several && !this.#isAlone(place)), "step");
    const { area } = this.#lines[place];
    for (let fold = area.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
    area.dispatchEvent(new Event("editrule", { bubbles: true })); // for a view that keeps the box out of sight
    area.focus();
  }

  /** A preset that came with a link has replaced nothing. */
  #leave(place) {
    const before = this.#beforePreset.get(place);
    if (this.several && this.#lines.length > 1 && !before?.[textKey(place)]) return this.#remove(place);
    const fresh = { [textKey(place)]: this.standIn ? "" : this.placeholders[place] };
    this.#beforePreset.delete(place);
    this.state.replace(withLine(this.state.settings, place, this.#isAlone(place), before ?? fresh), "step");
    this.picker.focus({ preventScroll: true });
  }
}
