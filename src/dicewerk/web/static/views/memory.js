// What the Roll view remembers: the favourites and the last rolls, which it places apart.

import { showUndo } from "../undo.js";
import { Favourites } from "./favourites.js";
import { History } from "./history.js";

export class Memory {
  #favourites;
  #history;

  /** `roll` gets the settings of what was tapped. `prepare` gives the present `settings`, or throws a Refusal. */
  constructor(options, presentInputs) {
    const { roll, prepare } = presentInputs ? this.#bridge(options, presentInputs) : options;
    this.#favourites = new Favourites(roll, prepare);
    this.#history = new History(roll);
    this.favourites = this.#favourites.element;
    this.history = this.#history.element;
    addEventListener("storage", ({ key }) => {
      if (key !== "dicewerk.history") this.#favourites.show();
      this.#history.show();
    });
    this.element?.append(this.favourites, this.history);
    this.translate();
  }

  /** For a Roll view that has no state yet. */
  #bridge(roll, presentInputs) {
    this.element = document.createElement("div");
    this.show = this.translate;
    this.remember = (settings, answer) => this.#history.remember({ settings, answer: { en: answer, de: answer } });
    return { roll, prepare: async () => ({ settings: presentInputs() }) };
  }

  remember(result, { replacesLast = false } = {}) {
    this.#history.remember(result, replacesLast);
  }

  translate() {
    this.#favourites.show();
    this.#history.show();
    showUndo();
  }
}
