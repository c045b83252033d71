// The view for testing real dice, from pasted notes, a file, or taps.

import { announce, choice, debounced, field, h, input, named, replace, select, worded } from "../dom.js";
import { Editor } from "../editor.js";
import { lang, say, shown } from "../language.js";
import { errorView } from "../line.js";
import { plotWidth, reportView, summaryOf } from "../results.js";
import { Newest, ask, known, refusal } from "../server.js";
import { Taps } from "./taps.js";

const inBase64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(refusal("unreadableFile"));
    reader.readAsDataURL(file);
  });

export class CheckView {
  #newest = new Newest();
  #result = null;
  #showFacesSoon = debounced(200, () => this.#showFaces());

  constructor(page) {
    this.page = page;
    const changed = () => {
      this.#clear();
      page.remember(this);
    };
    const dieChanged = () => {
      changed();
      this.taps.hide();
      this.#showFacesSoon();
    };
    this.editor = new Editor({ keys: ["checkDie"], placeholders: ["d20"], onChange: dieChanged });
    this.way = choice(
      "way",
      [
        ["paste", "paste"],
        ["file", "file"],
        ["tap", "tap"],
      ],
      () => (changed(), this.#showWay()),
    );
    this.notes = h("textarea", {
      rows: 7,
      spellcheck: "false",
      placeholder: "3 6 1 5 5 2 …",
      oninput: () => this.#dataChanged(),
    });
    this.file = h("input", { type: "file", onchange: () => (this.#dataChanged(), this.#check()) });
    this.taps = new Taps(() => this.#clear());
    this.layout = select([
      ["", "layoutAuto"],
      ["list", "layoutList"],
      ["tally", "layoutTally"],
      ["columns", "layoutColumns"],
    ]);
    [this.alpha, this.column, this.sheet] = [input({ inputmode: "decimal" }), input(), input()];
    for (const control of [this.layout, this.alpha, this.column, this.sheet])
      control.addEventListener("input", changed);
    this.ways = {
      paste: field("pasteLabel", this.notes),
      file: h(
        "div",
        { class: "drop stack" },
        field("fileLabel", this.file),
        worded("p", "dropHint", { class: "hint" }),
      ),
      tap: this.taps.element,
    };
    this.more = h(
      "details",
      {},
      worded("summary", "moreOptions"),
      h(
        "div",
        { class: "fields" },
        field("layout", this.layout),
        field("alpha", this.alpha),
        field("column", this.column),
        field("sheet", this.sheet),
      ),
    );
    this.results = h("section", { class: "card stack results", ...named("results") });
    const form = h(
      "form",
      { class: "card stack", onsubmit: (event) => (event.preventDefault(), this.#check()) },
      this.editor.element,
      this.editor.mode.element,
      this.way.element,
      Object.values(this.ways),
      this.more,
      h("p", {}, worded("button", "checkNow", { type: "submit", class: "primary" })),
      worded("p", "stoppingWarning", { class: "note" }),
    );
    const ondragover = (event) => event.dataTransfer.types.includes("Files") && event.preventDefault();
    this.element = h(
      "div",
      { class: "two-columns", ondragover, ondrop: (event) => this.#drop(event) },
      form,
      this.results,
    );
  }

  /** The rolls themselves stay out of the address. */
  get inputs() {
    return {
      ...this.editor.inputs,
      way: this.way.value,
      layout: this.layout.value,
      alpha: this.alpha.value,
      column: this.column.value,
      sheet: this.sheet.value,
    };
  }

  open(given) {
    const lastTapped = Object.keys(given).length ? null : this.taps.lastDie;
    const inputs = {
      e: lastTapped ?? `${say("dieLetter")}6`,
      way: lastTapped ? "tap" : "paste",
      alpha: shown(0.05),
      ...given,
    };
    this.editor.inputs = inputs;
    for (const key of ["way", "layout", "alpha", "column", "sheet"]) this[key].value = inputs[key] ?? "";
    this.#clear();
    this.#showWay();
  }

  translate() {
    this.editor.fillPresets();
    this.#showFaces();
    if (this.#result) replace(this.results, reportView("check", this.#result[lang]));
  }

  #clear() {
    this.#newest.cancel();
    this.#result = null;
    replace(this.results, worded("p", "notChecked", { class: "hint" }));
  }

  /** A layout that was chosen to settle one doubt must not decide how other rolls are read. */
  #dataChanged() {
    if (this.isLayoutForThisData) this.layout.value = "";
    this.isLayoutForThisData = false;
    this.#clear();
  }

  #showWay() {
    for (const [name, element] of Object.entries(this.ways)) element.hidden = name !== this.way.value;
    this.#showFaces();
  }

  async #showFaces() {
    const settings = await this.editor.read();
    if (settings && this.way.value === "tap") this.taps.load(this.editor.texts[0], settings);
  }

  #drop(event) {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    this.file.files = event.dataTransfer.files;
    this.way.value = "file";
    this.#showWay();
    this.#dataChanged();
    this.#check();
  }

  async #data() {
    if (this.way.value !== "file") return { data: this.way.value === "tap" ? this.taps.rolls : this.notes.value };
    const [file] = this.file.files;
    const limit = known.about?.limits.upload_bytes;
    if (!file) throw refusal("noFile");
    if (file.size > limit) throw refusal("fileTooLarge", { megabytes: limit / 1e6 });
    return { data: await inBase64(file), is_file: true };
  }

  #check() {
    this.#clear();
    replace(this.results, worded("p", "calculating", { class: "hint waiting" }));
    return this.#newest.run(
      async (signal) => {
        const [settings, data] = await Promise.all([this.editor.read(), this.#data()]);
        const alpha = Number(this.alpha.value.replace(",", "."));
        if (!settings) throw refusal("seeNotation");
        if (!(alpha > 0 && alpha < 1)) throw refusal("badAlpha");
        const [layout, column, sheet] = [this.layout, this.column, this.sheet].map(
          (control) => control.value.trim() || null,
        );
        const options = {
          die: this.editor.texts[0],
          ...settings,
          ...data,
          layout,
          column,
          sheet,
          alpha,
          width: plotWidth(this.results),
        };
        const result = await ask("ui/check", options, signal);
        signal.throwIfAborted();
        this.#result = result;
        replace(this.results, reportView("check", result[lang]));
        announce(summaryOf(result[lang].blocks));
      },
      (error) => {
        // The message names the layouts as the command line does. Here, each is one click.
        const layouts = [...error.message.matchAll(/--layout (list|tally|columns)/g)].map(([, layout]) => layout);
        const choose = (layout) => () => {
          this.layout.value = layout;
          this.isLayoutForThisData = true;
          this.more.open = true;
          this.#check();
        };
        const buttons = layouts.map((layout) =>
          worded("button", this.layout.querySelector(`[value=${layout}]`).dataset.word, {
            type: "button",
            onclick: choose(layout),
          }),
        );
        replace(
          this.results,
          errorView(this.editor.showError(error) ? refusal("seeNotation") : error),
          h("div", { class: "row" }, buttons),
        );
      },
    );
  }
}
