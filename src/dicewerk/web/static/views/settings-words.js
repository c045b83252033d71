// Stored settings in words, for the history and the favourites.

import { plainText } from "../built-roll.js";
import { DIALECTS } from "../dialects.js";
import { say } from "../language.js";
import { known } from "../server.js";

const textOf = (settings) => (settings.e?.trim() ? settings.e : plainText(settings));

export const presetOf = (text, game) => known.presets.find(({ name }) => name === game || `@${name}` === text.trim());

export const seedText = ({ seed }) => (seed ? `${say("seed")} ${seed}` : "");

/** A game goes by its name, and any other text by itself. The details are all else that decides the roll. */
export function settingsWords(settings, text = textOf(settings), game = settings.game) {
  const preset = presetOf(text, game);
  const isEdited = preset && ![`@${preset.name}`, preset.expression.trim()].includes(text.trim());
  const label = (name) => {
    const words = preset?.parameters.find((each) => each.name === name)?.label_text;
    return /\d$/.test(words) ? `${words}:` : words; // or "Attribute 1" would run into its value
  };
  const parameters = Object.entries(settings)
    .filter(([key, value]) => key.startsWith("p.") && value.trim())
    .map(([key, value]) => `${label(key.slice(2)) ?? `${key.slice(2)} =`} ${value}`);
  return {
    isGame: Boolean(preset),
    title: preset?.title_text ?? text,
    details: [
      isEdited && say("ruleEdited"),
      ["advantage", "disadvantage"].includes(settings.mode) && say(settings.mode),
      DIALECTS.get(settings.dialect),
      ...parameters,
      seedText(settings),
    ].filter(Boolean),
  };
}
