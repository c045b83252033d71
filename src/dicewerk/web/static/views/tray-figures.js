// The figures of a roll: one line for the tray, and a sheet with all of them and the steps.

import { button, h, named, replace } from "../dom.js";
import { lang, say, shown } from "../language.js";
import { facts } from "../results.js";
import { hasStory, storyView } from "./story.js";

function outlookOf({ min, max, unbounded, mean, die_mean: dieMean }) {
  const end = (value, name) => (value === null ? say(unbounded.includes(name) ? "unbounded" : "unknown") : shown(value));
  const hasRange = min !== null || max !== null || unbounded.length > 0;
  const possible = hasRange ? say("range", { low: end(min, "min"), high: end(max, "max") }) : null;
  return Object.entries({ possible, expected: mean, dieMean })
    .filter(([, value]) => value !== null)
    .map(([key, value]) => ({ key, value, text: shown(value) }));
}

/** A mean with two decimals, marked as rounded. Null if there is nothing to shorten. */
function briefly(value) {
  if (typeof value !== "number" || Math.abs(value) < 0.1 || Number(value.toFixed(2)) === value) return null;
  return `≈ ${value.toLocaleString(lang, { maximumFractionDigits: 2 })}`;
}

/** A game's numbers are codes for its verdicts, so its line names none. */
export function figuresLine(answer, roll) {
  const isStoried = hasStory(roll);
  const outlook = answer.game ? [] : outlookOf(answer).filter(({ key }) => key !== "dieMean");
  const parts = outlook.map(({ key, value, text }) => say(`line.${key}`, { text: briefly(value) ?? text }));
  if (!parts.length) return say(isStoried ? "stepsAndFigures" : "figures");
  return [...parts, ...(isStoried ? [say("stepsShort")] : [])].join(" · ");
}

export class FiguresSheet {
  constructor() {
    // The content fills the dialog, so a click on the dialog itself is one on its backdrop.
    const onclick = ({ target }) => target === this.element && this.element.close();
    const onclose = () => this.element.open || replace(this.element);
    const onkeydown = (event) => event.stopPropagation();
    this.element = h("dialog", { class: "tray-sheet", ...named("figures"), onclick, onclose, onkeydown });
  }

  open(title, answer, roll) {
    const own = roll.facts.map(([name, text]) => [name[0].toUpperCase() + name.slice(1), text]);
    const total = [say(roll.verdict ? "codedTotal" : "total"), roll.total_text];
    const rows = [total, ...own, ...outlookOf(answer).map(({ key, text }) => [say(key), text])];
    replace(
      this.element,
      h(
        "div",
        { class: "figures" },
        h("header", {}, h("h2", {}, title), button("closeFigures", () => this.element.close(), "quiet")),
        facts(rows),
        hasStory(roll) && h("div", { class: "cloth", tabindex: 0 }, storyView(roll, { isGame: Boolean(answer.game) })),
        h("p", { class: "hint" }, answer.source_text),
      ),
    );
    if (!this.element.open) this.element.showModal();
  }
}
