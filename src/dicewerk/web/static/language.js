// The page's own words, and numbers as its readers write them.

import { settings } from "./storage.js";
import de from "./words/de.js";
import en from "./words/en.js";

const WORDS = { en, de };
const preferred = navigator.languages
  .map((tag) => tag.slice(0, 2).toLowerCase())
  .find((tag) => Object.hasOwn(WORDS, tag));

export let lang = settings.read().lang ?? preferred ?? "en";

export function setLanguage(chosen) {
  lang = chosen;
  settings.change((old) => ({ ...old, lang }));
}

export const say = (key, values = {}) => WORDS[lang][key].replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);

/** A value of the JSON. Strings are fractions, labels or integers that a float would round. */
export function shown(value) {
  if (typeof value !== "number") return /^-?\d{16,}$/.test(value) ? BigInt(value).toLocaleString(lang) : value;
  const isTiny = value !== 0 && Math.abs(value) < 0.001;
  return value.toLocaleString(lang, isTiny ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 4 });
}

/** A count as people type it, with any thousands marks taken out. Null if it is none. */
export function wholeNumber(text) {
  const plain = text.trim().replace("−", "-");
  if (/^\d+e\d{1,2}$/i.test(plain)) return Number(plain);
  return /^[+-]?(\d{1,15}|[1-9]\d{0,2}([.,_' ]\d{3}){1,4})$/.test(plain) ? Number(plain.replace(/[.,_' ]/g, "")) : null;
}
