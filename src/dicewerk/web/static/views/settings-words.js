// Stored settings in words, for the history and the favourites.

import { DIALECTS } from "../dialects.js";
import { say } from "../language.js";
import { known } from "../server.js";

/** The simple fields stand for a text where there is none. */
export function textOf({ e, n = "2", sides = "6", mod }) {
  if (e?.trim()) return e;
  const modifier = Number(mod) ? `${Number(mod) > 0 ? "+" : ""}${Number(mod)}` : "";
  return `${n}${say("dieLetter")}${sides}${modifier}`;
}

export const presetOf = (text, game) => known.presets.find(({ name }) => name === game || `@${name}` === text.trim());

export const seedText = ({ seed }) => (seed ? `${say("seed")} ${seed}` : "");

/** A game goes by its name, and any other text by itself. The details are all else that decides the roll. */
export function settingsWords(settings, text = textOf(settings), game = settings.game) {
  const preset = presetOf(text, game);
  const isEdited = preset && ![`@${preset.name}`, preset.expression.trim()].includes(text.trim());
  const label = (name) => preset?.parameters.find((each) => each.name === name)?.label_text;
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
