// Asking for rolls, one at a time. A roll under way is never thrown away for another tap.

import { debounced } from "../dom.js";
import { Newest, ask } from "../server.js";
import { chosenSource } from "../source.js";
import { areSame } from "../state.js";

const SLOW_MILLISECONDS = 250; // a roll that comes sooner needs no word

function randomness({ seed = "", generator }) {
  if (!seed.trim()) return { source: chosenSource() };
  return { seed: seed.trim(), generator: generator === "mulberry32" ? generator : "sfc32" };
}

/** `reroll` counts the throws, so that a seed gives each of them other dice. */
function holding({ answer }, places) {
  const { rolls, reroll } = answer.en;
  return { held: places.map((place) => ({ place, value: rolls[0].dice[place].value })), reroll: reroll + 1 };
}

export class Thrower {
  isSlow = false;
  #newest = new Newest();
  #running = null;
  #next = null;
  #turnSlow = debounced(SLOW_MILLISECONDS, () => this.#setSlow(true));

  constructor(prepare, onSlow) {
    Object.assign(this, { prepare, onSlow });
  }

  /**
   * `held` are places in the dice of the result `last`. While a roll is under way, a wish for the same one is met by
   * it, and a wish for another waits its turn.
   */
  async throw(wish) {
    if (this.#running && areSame(this.#running.settings, wish.settings)) {
      this.#running.onResult = wish.onResult;
      this.#next = null;
      return;
    }
    // The settings are read at once, since they may change again before the turn comes.
    wish.prepared = this.prepare();
    wish.prepared.catch(() => {}); // it is reported in its turn
    if (this.#running) this.#next = wish;
    else await this.#run(wish);
  }

  cancel() {
    this.#newest.cancel();
    this.#next = null;
    this.#end();
  }

  async #run(wish) {
    this.#running = wish;
    this.#turnSlow();
    try {
      await this.#newest.run((signal) => this.#ask(wish, signal), wish.onRefusal);
    } finally {
      if (this.#running === wish) this.#end();
    }
  }

  async #ask(wish, signal) {
    const { settings, texts, options } = await wish.prepared;
    signal.throwIfAborted();
    const { last, held } = wish;
    wish.settings = settings; // without the keys that the text has no use for
    const request = { expression: texts[0], ...options, ...randomness(settings), ...(last && holding(last, held)) };
    const answer = await ask("ui/roll", request, signal);
    signal.throwIfAborted();
    wish.onResult({ settings, answer, held });
  }

  #end() {
    const next = this.#next;
    this.#running = this.#next = null;
    this.#turnSlow.cancel();
    this.#setSlow(false);
    if (next) this.#run(next);
  }

  #setSlow(isSlow) {
    this.isSlow = isSlow;
    this.onSlow();
  }
}
