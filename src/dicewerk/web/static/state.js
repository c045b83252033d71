// The one copy of a view's settings. Its fields, its address and its requests are all derived from this.

const tidy = (settings) =>
  Object.freeze(Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== "" && value != null)));

export const areSame = (one, other) =>
  Object.keys(one).length === Object.keys(other).length && Object.keys(one).every((key) => one[key] === other[key]);

export class State {
  #settings = tidy({});
  #watchers = [];

  /** Texts under a link's keys, without empty ones. It never changes, so a result can keep the one that made it. */
  get settings() {
    return this.#settings;
  }

  /**
   * An empty value takes its key out. `cause` is "user", "step" (a step of its own for Back), "amend" (part of the
   * present step), "address", or "tidy": the keys were fitted to the texts, as `Editor.prepare` does too, so no request
   * and no result is outdated by it.
   */
  change(changes, cause = "user") {
    this.replace({ ...this.#settings, ...changes }, cause);
  }

  replace(settings, cause = "user") {
    const before = this.#settings;
    const after = tidy(settings);
    if (areSame(before, after)) return;
    this.#settings = after;
    for (const watcher of this.#watchers) watcher(this.#settings, before, cause);
  }

  watch(watcher) {
    this.#watchers.push(watcher);
  }
}
