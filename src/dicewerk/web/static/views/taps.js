// Tapping each face as it comes up. Every die has its own tally, which lasts.

import { announce, button, h, replace, worded } from "../dom.js";
import { say, shown } from "../language.js";
import { errorView } from "../line.js";
import { Newest, ask } from "../server.js";
import { tallies } from "../storage.js";

const MOST_FACES = 120;

/** `W6`, `1d6` and `d6` share a tally. */
function keyOf(text, { parameters, advantage, disadvantage }) {
  const plain = /^\s*1?\s*[dw]\s*(\d+)\s*$/i.exec(text);
  const settings = [
    ...Object.entries(parameters).map((each) => each.join("=")),
    advantage && "advantage",
    disadvantage && "disadvantage",
  ].filter(Boolean);
  return (plain ? `d${plain[1]}` : text.trim()) + (settings.length ? ` # ${settings.join(" ")}` : "");
}

export class Taps {
  #newest = new Newest();
  #key = null;
  #faces = [];
  #cleared = null; // so that undo can bring a cleared tally back

  constructor(onChange) {
    this.onChange = onChange;
    this.pad = h("div", { class: "taps" });
    this.status = h("span", { class: "hint" });
    this.undo = button(
      "undo",
      () => this.#change((rolls) => (rolls.length ? rolls.slice(0, -1) : (this.#cleared ?? []))),
      "quiet",
    );
    this.clear = button("clearTally", () => this.#change(() => [], this.rolls), "quiet");
    this.warning = worded("p", "notStored", { class: "note" });
    this.element = h(
      "div",
      { class: "stack" },
      this.pad,
      h("div", { class: "row" }, this.undo, this.clear, this.status),
      this.warning,
    );
    addEventListener("storage", () => this.#showCounts());
    this.#showCounts();
  }

  get rolls() {
    return tallies.read().find(({ die }) => die === this.#key)?.rolls ?? [];
  }

  get lastDie() {
    return tallies
      .read()
      .find(({ rolls }) => rolls.length)
      ?.die.split(" # ")[0];
  }

  hide() {
    this.#newest.cancel();
    [this.#key, this.#faces, this.#cleared] = [null, [], null];
    replace(this.pad);
    this.#showCounts();
  }

  load(text, settings) {
    return this.#newest.run(
      async (signal) => {
        const {
          results: [die],
        } = await ask("api/odds", { expression: text, ...settings, limit: MOST_FACES }, signal);
        signal.throwIfAborted();
        if (die.outcome_count > MOST_FACES) return replace(this.pad, h("p", { class: "note" }, say("tooManyFaces")));
        this.#key = keyOf(text, settings);
        this.#faces = die.outcomes.map(({ value, value_text: name }) => {
          const count = h("small");
          const onclick = () => this.#change((rolls) => [...rolls, value]);
          return {
            value,
            name,
            count,
            element: h("button", { type: "button", onclick }, h("strong", {}, name), " ", count),
          };
        });
        replace(
          this.pad,
          this.#faces.map(({ element }) => element),
        );
        this.#showCounts();
      },
      (error) => replace(this.pad, errorView(error)),
    );
  }

  #change(changed, cleared = null) {
    const entry = { die: this.#key, rolls: changed(this.rolls) };
    this.#cleared = cleared;
    tallies.change((all) => [entry, ...all.filter(({ die }) => die !== entry.die)].filter(({ rolls }) => rolls.length));
    this.#showCounts();
    announce(this.status.textContent);
    this.onChange();
  }

  #showCounts() {
    const rolls = this.rolls;
    for (const { value, count } of this.#faces)
      replace(count, `${shown(rolls.filter((roll) => roll === value).length)}×`);
    const last = this.#faces.find(({ value }) => value === rolls.at(-1))?.name;
    replace(this.status, rolls.length ? say("tapped", { count: shown(rolls.length), last }) : say("noTaps"));
    this.undo.disabled = !rolls.length && !this.#cleared;
    this.clear.disabled = !rolls.length;
    this.warning.hidden = tallies.isLasting;
  }
}
