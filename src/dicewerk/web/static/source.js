// The source of randomness: a switch for the next roll, and a badge for what a roll really used.

import { h, worded } from "./dom.js";
import { lang, say } from "./language.js";
import { known } from "./server.js";
import { settings } from "./storage.js";

const NAMES = { system: "sourceSystem", "random.org": "sourceRandomOrg", seed: "sourceSeed" };
const switches = [];

export const chosenSource = () => settings.read().source ?? known.about?.defaults.source ?? "system";

/** Each view has a switch of its own, and all show the one stored choice. */
export function showBadges() {
  for (const box of switches) box.checked = chosenSource() === "random.org";
}

export function sourceSwitch() {
  const onchange = () => {
    settings.change((old) => ({ ...old, source: box.checked ? "random.org" : "system" }));
    showBadges();
  };
  const box = h("input", { type: "checkbox", role: "switch", onchange });
  switches.push(box);
  showBadges();
  return h("label", { class: "row source" }, box, worded("span", "useRandomOrg"));
}

/** `answer` is the server's, in one language or in each. A fallback comes with its reason. */
export function originBadge(answer) {
  const { source, generator, fallback_text: fallback } = answer[lang] ?? answer;
  const badge = h("span", { class: fallback ? "badge fallback" : "badge" }, say(NAMES[source], { generator }));
  return h("span", { class: "origin" }, badge, fallback && h("span", { class: "fallback-reason" }, fallback));
}
