// One rolled die: its solid, its marks, and its words for screen readers.

import { solidDie } from "./die-shapes.js";
import { h } from "./dom.js";
import { say } from "./language.js";

export { dieShape } from "./die-shapes.js";

const TONE_SIGNS = { good: "✓", bad: "✕" };
const MOST_SHOWN = 6;

/** What is written below a die. */
function remarksOn(die) {
  const remarks = (die.marks ?? []).map((mark) => say(mark));
  if (!die.kept && !die.marks?.includes("rerolled")) remarks.push(say("dropped"));
  if (die.shown?.length > 1)
    remarks.push(die.shown.slice(0, MOST_SHOWN).join("+") + (die.shown.length > MOST_SHOWN ? "+…" : ""));
  return die.tag ? [...remarks, die.tag] : remarks;
}

/** Whether the die is good or bad, and the words for that. In a game, only the game says so. */
function judgementOf(die, isGame) {
  if (isGame) return { tone: die.tone, words: die.note_text || (die.tone && say(`die.${die.tone}`)) };
  if (die.success) return die.success > 0 ? { tone: "good", words: say("success") } : { tone: "bad", words: say("failure") };
  if (!die.natural) return {};
  return { tone: die.natural === 20 ? "good" : "bad", words: say("natural", { face: die.natural }), isNatural: true };
}

function bodyOf(die, sides, isFlat) {
  // Words need more room than a facet has.
  if (die.card || die.label) return h("span", { class: die.card ? "tile drawn" : "tile", "aria-hidden": "true" }, die.text);
  const isAsRolled = (die.shown ?? [die.value]).join() === String(die.value);
  if (/^.F$/.test(die.die) && isAsRolled) return solidDie(6, String(die.value), { marking: "fate", isFlat });
  const hasPips = die.sides === 6 && die.value >= 1 && die.value <= 6;
  return solidDie(sides, hasPips ? String(die.value) : die.text, { marking: hasPips ? "pips" : "number", isFlat });
}

/**
 * A die as an item of a list. `faces` gives a die with listed faces its solid, and `turn` is its place in the tumble.
 * With `onToggle` it is a button that holds it.
 */
export function dieView(die, { turn = 0, faces = null, isGame = false, isFlat = false, onToggle = null } = {}) {
  const sides = die.sides ?? ([4, 8, 10, 12, 20].includes(faces) ? faces : null);
  const remarks = remarksOn(die);
  const { tone, words, isNatural } = judgementOf(die, isGame);
  const isIdle = isGame && die.counts === false && die.kept;
  const kinds = [
    `die sides-${sides ?? 6}`,
    !die.kept && "dropped",
    isIdle && "idle",
    tone && `tone-${tone}`,
    isNatural && `natural-${die.natural}`,
    die.held && "stayed",
  ];
  // The name of a die with listed faces is its whole list, which nobody wants read out.
  const name = die.die?.includes("{") ? say("listedDie") : die.die;
  const spoken = [`${name}: ${die.text}`, words, isIdle && say("notCounted")].filter(Boolean).join(", ");
  const piece = h(
    onToggle ? "button" : "span",
    { class: "piece", title: words, ...(onToggle && { type: "button", "aria-pressed": "false", onclick: onToggle }) },
    bodyOf(die, sides, isFlat),
    h("span", { class: "unseen" }, spoken),
    tone && h("span", { class: "tone-mark", "aria-hidden": "true" }, TONE_SIGNS[tone]),
    onToggle && h("span", { class: "lock", "aria-hidden": "true" }),
  );
  const element = h(
    "li",
    { class: kinds.filter(Boolean).join(" ") },
    piece,
    (isNatural || die.note_text) && h("span", { class: "die-note", "aria-hidden": "true" }, words),
    remarks.length > 0 && h("small", {}, remarks.join(", ")),
  );
  element.style.setProperty("--turn", Math.min(turn, 8));
  return element;
}
