// What picking a preset, opening its rule and leaving it do to the settings. These functions only compute.

import { filtered, gameKey, isParameterKey, keyInUse, ownKey, placeOf, sharedKey, textKey } from "./line-keys.js";

/** The keys that go with a line's text. A text that stands alone has all of the editor's. */
const belongsTo = (place, isAlone) => (key) =>
  placeOf(key) === place || (isAlone && (isParameterKey(key) || key === "dialect"));

export const keysOfLine = (settings, place, isAlone) => filtered(settings, belongsTo(place, isAlone));

/** Other keys in the place of a line's. Advantage was chosen for the text that goes, so it goes too. */
export function withLine(settings, place, isAlone, keys) {
  const others = filtered(settings, (key) => !belongsTo(place, isAlone)(key) && !(isAlone && key === "mode"));
  // A shared value that is there already is another line's.
  return { ...others, ...filtered(keys, (key) => !(key in others) && (isAlone || key !== "dialect")) };
}

/** With `hasOwnValues`, its defaults are kept apart from the parameters of other lines. */
export function keysOfPreset({ name, parameters }, place, hasOwnValues) {
  const keyOf = (parameter) => (hasOwnValues ? ownKey(place, parameter) : sharedKey(parameter));
  const defaults = parameters.map((each) => [keyOf(each.name), String(each.default)]);
  return { [textKey(place)]: `@${name}`, ...Object.fromEntries(defaults) };
}

/** The rule's text has no defaults, so each of its fields gets the value that it showed. */
export function withRuleOpen(settings, place, preset, hasOwnValues) {
  const unset = preset.parameters.filter(({ name }) => !(keyInUse(settings, place, name) in settings));
  const defaults = keysOfPreset({ ...preset, parameters: unset }, place, hasOwnValues);
  return { ...settings, ...defaults, [textKey(place)]: preset.expression, [gameKey(place)]: preset.name };
}
