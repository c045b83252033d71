// A roll that taps build, as its terms and its modifier. The text is the only copy: each tap reads it and writes it anew.

import { say, wholeNumber } from "./language.js";

const PLAIN_DICE = /^([1-9]\d{0,5})?[dw]([1-9]\d{0,14})$/i;
// More can be added to these without changing their meaning.
const OTHER_DICE = /^\d*[dw](\d+|f|%)((kh|kl|dh|dl|ro|rr)\d*|!)*$/i;

export const NOTHING = Object.freeze({ terms: [], modifier: 0 });

/** Null if the text is more than a sum of dice and whole numbers. Dice that taps cannot count keep their `text`. */
export function readBuilt(text) {
  if (text.trim().includes("\n")) return null;
  const terms = [];
  let modifier = 0;
  for (const part of text.trim() ? text.trim().split(/(?=[+-])/) : []) {
    const sign = part.startsWith("-") ? "-" : "+";
    const body = part.replace(/^[+-]/, "").trim();
    const plain = sign === "+" && body.match(PLAIN_DICE);
    if (plain) terms.push({ sign, count: Number(plain[1] ?? 1), sides: Number(plain[2]) });
    else if (OTHER_DICE.test(body)) terms.push({ sign, text: body });
    else if (/^\d{1,9}$/.test(body)) modifier += Number(sign + body);
    else return null;
  }
  return { terms, modifier };
}

export function builtText({ terms, modifier }) {
  const parts = terms.map(({ sign, count, sides, text }) => [
    sign,
    text ?? `${count > 1 ? count : ""}${say("dieLetter")}${sides}`,
  ]);
  if (modifier) parts.push([modifier < 0 ? "-" : "+", Math.abs(modifier)]);
  return parts.map(([sign, body], place) => (place ? `${sign} ${body}` : `${sign === "-" ? "-" : ""}${body}`)).join(" ");
}

export const countOf = ({ terms }, sides) =>
  terms.reduce((sum, term) => sum + (term.sides === sides ? term.count : 0), 0);

/** With one die more (`by` 1) or fewer (-1). */
export function withDie({ terms, modifier }, sides, by) {
  const own = terms.findLast((term) => term.sides === sides);
  const changed = own
    ? terms.map((term) => (term === own ? { ...term, count: term.count + by } : term))
    : [...terms, { sign: "+", count: by, sides }];
  return { terms: changed.filter((term) => term.text || term.count > 0), modifier };
}

/** Without the last die, or without the modifier once no die is left. */
export function withoutLast(built) {
  const last = built.terms.at(-1);
  if (!last) return NOTHING;
  return last.text ? { ...built, terms: built.terms.slice(0, -1) } : withDie(built, last.sides, -1);
}

/** A critical hit: twice the dice, and the same modifier. Null where games differ on it, as for a d20 or kept dice. */
export function doubled({ terms, modifier }) {
  if (!terms.length || terms.some(({ text, sides }) => text || sides === 20)) return null;
  return { terms: terms.map((term) => ({ ...term, count: term.count * 2 })), modifier };
}

/** The text for a link's `n`, `sides` and `mod`, which is 2d6 where it has none. Empty if they are no whole numbers. */
export function plainText({ n = "2", sides = "6", mod = "0" }) {
  const [count, faces, modifier] = [n, sides, mod.trim() || "0"].map(wholeNumber);
  if (count === null || faces === null || modifier === null || count < 1 || faces < 1) return "";
  return builtText({ terms: [{ sign: "+", count, sides: faces }], modifier });
}

/** The same roll, with `n`, `sides` and `mod` written as the text `e`. A text overrides them. */
export function withText(settings) {
  const { n, sides, mod, ...others } = settings;
  if (others.e?.trim() || (n ?? sides ?? mod) === undefined) return others;
  const e = plainText(settings);
  return e ? { ...others, e, dialect: "" } : settings;
}
