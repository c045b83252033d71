// The view for testing real dice, from pasted notes, a file, or taps.

import { announce, bind, choice, debounced, field, h, input, named, replace, select, worded } from "../dom.js";
import { Editor } from "../editor.js";
import { lang, say, shown } from "../language.js";
import { isEditorKey } from "../line-keys.js";
import { errorView } from "../line.js";
import { plotWidth, reportView } from "../results.js";
import { Newest, ask, known, refusal } from "../server.js";
import { State } from "../state.js";
import { pasted } from "../storage.js";
import { DEFAULT_ALPHA, LAYOUTS, choicesAfter, fieldText, optionsOf, settingsFrom, withRole, without } from "./check-state.js";
import { SheetView, unread } from "./sheet.js";
import { Taps } from "./taps.js";

const inBase64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(refusal("unreadableFile"));
    reader.readAsDataURL(file);
  });

export class CheckView {
  state = new State();
  #data = { text: pasted.read(), file: null, choices: {} }; // it stays out of the address
  #answer = {}; // to these settings and this data: `result`, `error` or `isAwaited`, and the `sheet`
  #newest = new Newest();
  #newestDie = new Newest();
  #showFacesSoon = debounced(200, () => this.#showFaces());

  constructor() {
    this.editor = new Editor({ state: this.state, keys: ["checkDie"], placeholders: ["d20"], isForDie: true });
    this.taps = new Taps(() => this.#change({}));
    this.sheet = new SheetView({
      onRole: (key, number, role) => this.#reread(withRole(this.#data.choices, key, number, role)),
      onReset: () => this.#reread({}),
    });
    this.state.watch((settings, before, cause) => cause !== "tidy" && this.#follow(settings, before));
    this.outcome = h("div", { class: "stack results", tabindex: -1 });
    this.results = h("section", { class: "card stack checked", ...named("results") }, this.sheet.element, this.outcome);
    const ondragover = (event) => event.dataTransfer.types.includes("Files") && event.preventDefault();
    this.element = h(
      "div",
      { class: "two-columns", ondragover, ondrop: (event) => this.#drop(event) },
      this.#form(),
      this.results,
    );
  }

  open() {
    const lastTapped = Object.keys(this.state.settings).length || this.#data.text ? null : this.taps.lastDie;
    const defaults = { e: lastTapped ?? `${say("dieLetter")}6`, way: lastTapped ? "tap" : "paste" };
    this.state.replace({ ...defaults, ...this.state.settings }, "address");
    this.#change({ choices: {} });
    this.#showFaces();
  }

  translate() {
    this.editor.translate();
    this.#showFields();
    this.#showFaces();
    // A result comes in both languages, but the readings that a question offers come in one.
    if (this.#answer.error?.sheet || this.#answer.error?.readings || this.#answer.isAwaited) this.#check(this.#answer.sheet);
    else this.#show(this.#answer);
  }

  recover() {
    this.#showFaces();
    if (this.#answer.error?.code === "offline") this.#check(this.#answer.sheet);
  }

  get #settings() {
    return settingsFrom(this.state.settings);
  }

  #form() {
    const ways = ["paste", "file", "tap"].map((way) => [way, way]);
    this.way = bind(choice("way", ways), this.state, "way");
    this.notes = h("textarea", {
      rows: 7,
      spellcheck: "false",
      placeholder: "3 6 1 5 5 2 …",
      oninput: () => {
        this.notKept.hidden = pasted.write(this.notes.value);
        this.#change({ text: this.notes.value, choices: {} });
      },
    });
    this.notKept = worded("p", "notStored", { class: "note", hidden: true });
    this.file = h("input", { type: "file", onchange: () => this.#takeFile() });
    this.ways = {
      paste: h("div", { class: "stack" }, field("pasteLabel", this.notes), this.notKept),
      file: h(
        "div",
        { class: "drop stack" },
        field("fileLabel", this.file),
        worded("p", "dropHint", { class: "hint" }),
      ),
      tap: this.taps.element,
    };
    this.controls = {
      layout: select([["", "layoutAuto"], ...Object.entries(LAYOUTS)]),
      alpha: input({ inputmode: "decimal" }),
      column: input(),
      sheet: input(),
      by: input(),
      where: input(),
    };
    const fields = Object.entries(this.controls).map(([key, control]) => {
      control.addEventListener("input", () => {
        this.#data = { ...this.#data, choices: without(this.#data.choices, key) };
        this.state.change({ [key]: control.value });
        this.#change({}); // a field that showed a choice may have come back to its setting
      });
      return field(key, control);
    });
    return h(
      "form",
      { class: "card stack", onsubmit: (event) => (event.preventDefault(), this.#checkAndReveal()) },
      this.editor.element,
      this.editor.mode.element,
      this.way.element,
      Object.values(this.ways),
      h("details", {}, worded("summary", "moreOptions"), h("div", { class: "fields" }, fields)),
      h("p", {}, worded("button", "checkNow", { type: "submit", class: "primary" })),
      worded("p", "stoppingWarning", { class: "note" }),
    );
  }

  #follow(settings, before) {
    this.#change({ choices: choicesAfter(this.#data.choices, settings, before) });
    const isChanged = (key) => settings[key] !== before[key] && (isEditorKey(key) || key === "way");
    if (!Object.keys({ ...settings, ...before }).some(isChanged)) return;
    this.#newestDie.cancel();
    this.taps.hide();
    this.#showFacesSoon();
  }

  /** Every change comes through here, so that no answer outlasts what it belongs to. */
  #change(data, sheet = null) {
    this.#data = { ...this.#data, ...data };
    this.#newest.cancel();
    this.#showFields();
    this.#show({ sheet });
  }

  #showFields() {
    const settings = this.#settings;
    const fill = (control, text) => control.value === text || (control.value = text); // or the caret would jump
    fill(this.notes, this.#data.text);
    for (const [name, element] of Object.entries(this.ways)) element.hidden = name !== settings.way;
    for (const [key, control] of Object.entries(this.controls)) {
      fill(control, fieldText({ settings, ...this.#data }, key));
      control.parentElement.hidden = settings.way === "tap" && key !== "alpha";
    }
    this.controls.alpha.placeholder = shown(DEFAULT_ALPHA);
  }

  /** The cells stay on the page while they are read in another way. */
  #reread(choices) {
    this.#change({ choices }, this.#answer.sheet);
    return this.#checkAndReveal(this.#answer.sheet);
  }

  #showFaces() {
    this.#showFacesSoon.cancel();
    if (this.#settings.way !== "tap") return;
    this.#newestDie.run(
      async (signal) => {
        const { texts, options } = await this.editor.prepare();
        signal.throwIfAborted();
        await this.taps.load(texts[0], options);
      },
      () => {}, // the editor says what is wrong
    );
  }

  #drop(event) {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    this.file.files = event.dataTransfer.files;
    this.#takeFile();
  }

  #takeFile() {
    this.state.change({ way: "file" });
    this.#change({ file: this.file.files[0] ?? null, choices: {} });
    this.#checkAndReveal();
  }

  async #rolls({ settings: { way }, text, file }) {
    if (way !== "file") return { data: way === "tap" ? this.taps.rolls : text };
    const limit = known.about?.limits.upload_bytes;
    if (!file) throw refusal("noFile");
    if (file.size > limit) throw refusal("fileTooLarge", { megabytes: limit / 1e6 });
    return { data: await inBase64(file), is_file: true };
  }

  #check(sheet = null, onShown = () => {}) {
    const asked = { settings: this.#settings, ...this.#data };
    this.#show({ isAwaited: true, sheet });
    return this.#newest.run(
      async (signal) => {
        const [{ texts, options }, rolls] = await Promise.all([this.editor.prepare(), this.#rolls(asked)]);
        const request = { die: texts[0], ...options, ...rolls, ...optionsOf(asked), width: plotWidth(this.results) };
        const result = await ask("ui/check", request, signal);
        signal.throwIfAborted();
        this.#show({ result, sheet: result[lang].sheet });
        announce(result[lang].summary_text);
        onShown();
      },
      (error) => {
        const isInDie = this.editor.showError(error);
        this.#show({ error: isInDie ? refusal("seeNotation") : error, sheet: error.sheet ?? unread(sheet) });
        onShown();
      },
    );
  }

  /** On a phone the answer lies below the form. Its first sentence comes into view, and the sheet if both fit. */
  #checkAndReveal(sheet = null) {
    return this.#check(sheet, () => {
      const lead = this.outcome.firstElementChild;
      const { top, bottom } = lead.getBoundingClientRect();
      this.sheet.revealFault();
      if (top >= 0 && bottom <= innerHeight) return;
      this.results.scrollIntoView();
      lead.scrollIntoView({ block: "nearest" });
    });
  }

  #show(answer) {
    const { result, error, isAwaited, sheet } = (this.#answer = answer);
    this.sheet.show(sheet, this.#data.choices);
    // The page must not shrink under the user's finger while the next answer is on its way.
    this.outcome.style.minHeight = sheet && !result && !error ? `${this.outcome.offsetHeight}px` : "";
    if (result) replace(this.outcome, this.#verdict(result[lang]));
    else if (error) replace(this.outcome, this.#doubt(error));
    else if (isAwaited) replace(this.outcome, worded("p", "calculating", { class: "hint waiting" }));
    else replace(this.outcome, worded("p", "notChecked", { class: "hint" }));
  }

  #verdict(report) {
    return [h("p", { class: "verdict" }, report.summary_text), reportView("check", report)];
  }

  #doubt({ message, question, readings }) {
    const choose = (options) => () => {
      this.outcome.focus({ preventScroll: true }); // the button is about to go
      this.#reread({ ...this.#data.choices, ...options });
    };
    return h(
      "div",
      { class: "stack doubt" },
      errorView({ message: question ?? message }),
      readings?.map(({ text, options }) => h("button", { type: "button", onclick: choose(options) }, text)),
    );
  }
}
