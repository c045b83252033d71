// What the Check view derives from its settings and its data. These functions only compute.
//
//   settings  the keys of its link
//   text      the pasted rolls
//   file      the chosen file, or null
//   choices   what was said about this very data, by a role or by an answer to a question, under the request's keys

import { refusal } from "../server.js";

const WAYS = ["paste", "file", "tap"];
export const LAYOUTS = { list: "layoutList", tally: "layoutTally", columns: "layoutColumns", rows: "layoutRows" };
const READING_KEYS = ["layout", "column", "sheet", "by", "where"];
export const DEFAULT_ALPHA = 0.05;

export const without = (object, key) => Object.fromEntries(Object.entries(object).filter(([other]) => other !== key));

/** With the defaults filled in. An address may hold anything. */
export const settingsFrom = (given) => ({
  ...Object.fromEntries(READING_KEYS.map((key) => [key, given[key] ?? ""])),
  way: WAYS.includes(given.way) ? given.way : "paste",
  layout: Object.hasOwn(LAYOUTS, given.layout) ? given.layout : "",
  alpha: given.alpha ?? "",
});

/** What settled a doubt about some rolls must not decide how other rolls are read, nor outlast its field's change. */
export function choicesAfter(choices, settings, before) {
  const isChanged = (key) => settings[key] !== before[key];
  if (isChanged("way") || isChanged("sheet")) return {};
  return Object.fromEntries(Object.entries(choices).filter(([key]) => !isChanged(key)));
}

/** `key` is `row_roles` or `column_roles`. An empty role leaves the line to the automatic reading. */
export function withRole(choices, key, number, role) {
  const roles = { ...without(choices[key] ?? {}, String(number)), ...(role && { [number]: role }) };
  return Object.keys(roles).length ? { ...choices, [key]: roles } : without(choices, key);
}

/** What a field shows: a choice goes before the setting, as it does in the request. */
export function fieldText({ settings, choices }, key) {
  if (!choices[key]) return settings[key];
  if (key !== "where") return [choices[key]].flat().join(", ");
  const conditions = ([column, values]) => [values].flat().map((value) => `${column}=${value}`);
  return Object.entries(choices.where).flatMap(conditions).join("; ");
}

/** `Die=d6; Player=Ben` as the values that count in each column. */
function conditionsIn(text) {
  const values = new Map();
  for (const condition of text.split(";").filter((each) => each.trim())) {
    const [column, ...rest] = condition.split("=");
    if (!column.trim() || !rest.length) throw refusal("badWhere");
    values.set(column.trim(), [...(values.get(column.trim()) ?? []), rest.join("=").trim()]);
  }
  return Object.fromEntries(values);
}

/** The options of the request, without the die and the rolls. */
export function optionsOf({ settings, choices }) {
  const alpha = settings.alpha.trim() ? Number(settings.alpha.replace(",", ".")) : DEFAULT_ALPHA;
  if (!(alpha > 0 && alpha < 1)) throw refusal("badAlpha");
  if (settings.way === "tap") return { alpha };
  const given = READING_KEYS.map((key) => [key, settings[key].trim()]).filter(([, text]) => text);
  const options = given.map(([key, text]) => [key, key === "where" ? conditionsIn(text) : text]);
  return { ...Object.fromEntries(options), ...choices, alpha };
}
