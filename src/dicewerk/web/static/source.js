// The badge that names the source of randomness, and switches it.

import { h, replace } from "./dom.js";
import { say } from "./language.js";
import { known } from "./server.js";
import { settings } from "./storage.js";

const badges = [];

export const chosenSource = () => settings.read().source ?? known.about?.defaults.source ?? "system";

export class SourceBadge {
  #used = null;

  constructor() {
    this.element = h("div", { class: "source" });
    this.badge = h("span", { class: "badge" });
    this.toggle = h("button", { type: "button", class: "link", onclick: switchSource });
    replace(this.element, this.badge, this.toggle);
    badges.push(this);
    this.show();
  }

  /** `result` says what was really used. With none, the badge says what will be. */
  set used(result) {
    this.#used = result;
    this.show();
  }

  show() {
    const source = this.#used?.source ?? chosenSource();
    const fallback = this.#used?.fallback_text;
    const key = fallback
      ? "sourceFallback"
      : { system: "sourceSystem", "random.org": "sourceRandomOrg", seed: "sourceSeed" }[source];
    replace(this.badge, say(key, { generator: this.#used?.generator }));
    this.badge.title = fallback ?? "";
    this.badge.classList.toggle("fallback", Boolean(fallback));
    replace(this.toggle, say(chosenSource() === "system" ? "useRandomOrg" : "useSystem"));
  }
}

function switchSource() {
  const source = chosenSource() === "system" ? "random.org" : "system";
  settings.change((old) => ({ ...old, source }));
  for (const badge of badges) badge.used = null;
}

export const showBadges = () => badges.forEach((badge) => badge.show());
