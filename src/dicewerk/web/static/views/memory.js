// What the Roll view remembers: the favourites and the last rolls, which it places apart.

import { showUndo } from "../undo.js";
import { Favourites } from "./favourites.js";
import { History } from "./history.js";

export class Memory {
  #favourites;
  #history;

  /** `roll` gets the settings of what was tapped. `prepare` gives the present `settings`, or throws a Refusal. */
  constructor({ roll, prepare }) {
    this.#favourites = new Favourites(roll, prepare);
    this.#history = new History(roll);
    this.favourites = this.#favourites.element;
    this.history = this.#history.element;
    addEventListener("storage", ({ key }) => {
      if (key !== "dicewerk.history") this.#favourites.show();
      this.#history.show();
    });
    this.translate();
  }

  remember(result) {
    this.#history.remember(result);
  }

  translate() {
    this.#favourites.show();
    this.#history.show();
    showUndo();
  }
}
