// Which fields each line shows, and which key a field writes to. These functions only compute.

import { gameOf, keyInUse, ownKey, sharedKey } from "./line-keys.js";

/** What a line asks for: each parameter's default and choices. An intact preset needs no outline to say so. */
export function needsOf(game, outline) {
  const defaults = game?.isIntact
    ? game.preset.parameters.map((each) => [each.name, each.default])
    : Object.entries(outline?.parameters ?? {});
  // The fields of an edited rule keep the order that its game gives them.
  const order = game?.preset.parameters.map(({ name }) => name) ?? [];
  const rank = ([name]) => (order.includes(name) ? order.indexOf(name) : order.length);
  const choicesOf = (name) => (Object.hasOwn(outline?.choices ?? {}, name) ? outline.choices[name] : []);
  defaults.sort((one, other) => rank(one) - rank(other));
  return new Map(defaults.map(([name, standard]) => [name, { standard, choices: choicesOf(name) }]));
}

/** `needs` has an entry for each line. A game shows all its fields, and other texts show a shared one once. */
export function fieldsOf(settings, needs, takesRanges) {
  const shownKeys = new Set();
  return needs.map((needed, place) => {
    const game = gameOf(settings, place);
    return [...needed].flatMap(([name, { standard, choices }]) => {
      const key = keyInUse(settings, place, name);
      if (!game && shownKeys.has(key)) return [];
      if (!game) shownKeys.add(key);
      const about = game?.preset.parameters.find((each) => each.name === name);
      return [{ name, value: settings[key], standard, choices, about, takesRanges }];
    });
  });
}

/** In a comparison, a field never reaches into the game of another line, nor a game's field out of its own. */
export function changesFor(settings, needs, place, name, value) {
  const [own, shared] = [ownKey(place, name), sharedKey(name)];
  const sharers = [...needs.keys()].filter(
    (other) => other !== place && needs[other].has(name) && keyInUse(settings, other, name) === shared,
  );
  if (own in settings || (gameOf(settings, place) && (place > 0 || sharers.length))) return { [own]: value };
  const games = sharers.filter((other) => gameOf(settings, other));
  const kept = games.map((other) => [ownKey(other, name), settings[shared] ?? String(needs[other].get(name).standard ?? "")]);
  return { ...Object.fromEntries(kept), [shared]: value };
}
