// The notice that says what is loading, or what went wrong with it.

import { button, h, named, replace, worded } from "../dom.js";
import { progress, running } from "./downloads.js";

export class Notice {
  #element = h("div", { id: "loading", hidden: true });
  #bar = h("progress", { max: 1, ...named("progress") });
  #shownKey = null;
  #finishedBytes = 0; // of the downloads since the last lull, so that the bar does not run backwards
  #failure = null;

  /** `isStarting` tells whether somebody waits for Python. */
  constructor(isStarting, onRetry) {
    Object.assign(this, { isStarting, onRetry });
    document.body.append(this.#element);
    progress.addEventListener("change", ({ detail: finished }) => {
      this.#finishedBytes = running.size ? this.#finishedBytes + (finished?.bytes ?? 0) : 0;
      this.show();
    });
  }

  /** The key of its words, or null. */
  set failure(key) {
    this.#failure = key;
    this.show();
  }

  show() {
    const downloads = [...running];
    const sum = (key) => downloads.reduce((total, download) => total + download[key], this.#finishedBytes);
    if (downloads.length && sum("bytes")) this.#bar.value = sum("arrived") / sum("bytes");
    else this.#bar.removeAttribute("value");
    const doing = downloads.length ? `loading.${downloads[0].part}` : this.isStarting() ? "startingPython" : null;
    const key = this.#failure ?? doing;
    if (key === this.#shownKey) return;
    this.#shownKey = key;
    this.#element.hidden = !key;
    this.#element.classList.toggle("failed", Boolean(this.#failure));
    if (!key) return replace(this.#element);
    const words = worded("p", key, { role: this.#failure ? "alert" : "status" });
    replace(this.#element, words, this.#failure ? this.#choices() : this.#bar);
  }

  #choices() {
    const dismiss = () => (this.failure = null);
    return h("p", { class: "row" }, button("tryAgain", this.onRetry), button("later", dismiss, "quiet"));
  }
}
