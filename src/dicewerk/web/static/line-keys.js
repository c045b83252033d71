// Which keys of a link belong to which line of the editor. These functions only compute.
//
//   e, e2 …          the texts
//   game, game2 …    the preset whose rule a text is an edit of
//   p.NAME           a parameter that the lines share
//   p1.NAME, p2.…    a line's own, which goes before the shared one

import { known } from "./server.js";

export const MOST_LINES = 6;
const LINE_KEY = /^(?:(e|game)([2-6])?|p([1-6])\.(.+))$/s;

export const textKey = (place) => (place ? `e${place + 1}` : "e");
export const gameKey = (place) => (place ? `game${place + 1}` : "game");
export const sharedKey = (name) => `p.${name}`;
export const ownKey = (place, name) => `p${place + 1}.${name}`;
export const isParameterKey = (key) => /^p[1-6]?\./.test(key);
export const isEditorKey = (key) => LINE_KEY.test(key) || isParameterKey(key) || key === "mode" || key === "dialect";

export const filtered = (settings, isKept) => Object.fromEntries(Object.entries(settings).filter(([key]) => isKept(key)));

/** The key that a line takes a parameter from. */
export const keyInUse = (settings, place, name) =>
  ownKey(place, name) in settings ? ownKey(place, name) : sharedKey(name);

/** The values under the keys that start like this, by name. */
export const valuesUnder = (settings, start) =>
  Object.fromEntries(
    Object.entries(settings).flatMap(([key, value]) => (key.startsWith(start) ? [[key.slice(start.length), value]] : [])),
  );

/** Undefined for a key that is no single line's. */
export function placeOf(key) {
  const [whole, , number, ownNumber] = LINE_KEY.exec(key) ?? [];
  return whole && (number ?? ownNumber ?? 1) - 1;
}

function movedTo(place, key) {
  const [, kind, , , name] = LINE_KEY.exec(key);
  return name ? ownKey(place, name) : (kind === "e" ? textKey : gameKey)(place);
}

/** The lines below it move up. */
export function withoutLine(settings, place) {
  const left = Object.entries(settings).filter(([key]) => placeOf(key) !== place);
  return Object.fromEntries(left.map(([key, value]) => [placeOf(key) > place ? movedTo(placeOf(key) - 1, key) : key, value]));
}

/** One line of a comparison, as the settings of a single text. */
export function settingsOfLine(settings, place) {
  const own = Object.entries(valuesUnder(settings, ownKey(place, ""))).map(([name, value]) => [sharedKey(name), value]);
  const line = Object.entries({ e: settings[textKey(place)], game: settings[gameKey(place)] }).filter(([, value]) => value);
  return { ...filtered(settings, (key) => placeOf(key) === undefined), ...Object.fromEntries([...line, ...own]) };
}

/**
 * The game of a line, or undefined. `isIntact` says that the text is the preset's name or its unchanged rule, and
 * `isOpen` that its rule was opened for editing.
 */
export function gameOf(settings, place) {
  const text = settings[textKey(place)]?.trim();
  if (!text || settings.dialect) return undefined;
  const byName = known.presets.find(({ name }) => `@${name}` === text);
  if (byName) return { preset: byName, isIntact: true, isOpen: false };
  const opened = known.presets.find(({ name }) => name === settings[gameKey(place)]);
  if (opened) return { preset: opened, isIntact: opened.expression === text, isOpen: true };
  // A link may hold a preset's whole rule. One as plain as 4d6kh3 is no sign of a game.
  const isRule = ({ expression, parameters, labels_text: labels }) =>
    expression === text && parameters.length + Object.keys(labels).length > 0;
  const preset = known.presets.find(isRule);
  return preset && { preset, isIntact: true, isOpen: false };
}
