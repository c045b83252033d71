// The page's own words, and numbers as its readers write them.

import { settings } from "./storage.js";
import app from "./words/app.js";
import check from "./words/check.js";
import editor from "./words/editor.js";
import frame from "./words/frame.js";
import local from "./words/local.js";
import memory from "./words/memory.js";
import odds from "./words/odds.js";
import roll from "./words/roll.js";
import series from "./words/series.js";
import tray from "./words/tray.js";

const LANGUAGES = ["en", "de"];
const WORDS = { ...app, ...check, ...editor, ...frame, ...local, ...memory, ...odds, ...roll, ...series, ...tray };
const preferred = navigator.languages
  .map((tag) => tag.slice(0, 2).toLowerCase())
  .find((tag) => LANGUAGES.includes(tag));

export let lang = settings.read().lang ?? preferred ?? "en";

export function setLanguage(chosen) {
  lang = chosen;
  settings.change((old) => ({ ...old, lang }));
}

export const say = (key, values = {}) =>
  WORDS[key][LANGUAGES.indexOf(lang)].replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);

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
