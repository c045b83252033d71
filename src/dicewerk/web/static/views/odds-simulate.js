// The way from odds that cost too much to a series. A series rolls one text at one point, so it may have to ask which.

import { button, field, h, newId, worded } from "../dom.js";
import { settingsOfLine } from "../line-keys.js";
import { ask, known } from "../server.js";

const presetOf = (text) => known.presets.find(({ name }) => text.trim() === `@${name}`);
const titleOf = (text) => presetOf(text)?.title_text ?? text;
const labelOf = (name, texts) =>
  texts.flatMap((text) => presetOf(text)?.parameters ?? []).find((each) => each.name === name)?.label_text ?? name;

function chooser(values, chosen, textOf = (value) => value) {
  const options = values.map((value) => h("option", { value, selected: value === chosen }, textOf(value)));
  return h("select", { id: newId() }, options);
}

/** `settings`, `texts` and `options` asked for the odds, and `go` gets the settings of the series. */
export async function simulateOffer({ settings, texts, options }, error, go, signal) {
  const places = texts.flatMap((text, place) => (text ? [place] : []));
  const line = chooser(places, texts.indexOf(error.expression), (place) => `${place + 1}: ${titleOf(texts[place])}`);
  const ranges = Object.entries(options.for ? await ask("ui/points", options, signal) : {});
  const points = ranges.map(([name, values]) => [name, chooser(values, values.at(-1))]);
  const simulate = () => {
    const own = { ...settingsOfLine(settings, Number(line.value)), target: settings.target, show: "", run: "1" };
    // The line may have a value of its own in place of the range.
    for (const [name, control] of points)
      if (own[`p.${name}`]?.trim() === options.for[name]) own[`p.${name}`] = control.value;
    go(own);
  };
  const fields = [
    places.length > 1 && field("simulateLine", line),
    ...points.map(([name, control]) =>
      h("div", { class: "field" }, h("label", { for: control.id }, labelOf(name, texts)), control),
    ),
  ].filter(Boolean);
  return [
    fields.length > 0 && [worded("p", "simulateWhich", { class: "hint" }), h("div", { class: "fields" }, fields)],
    h("p", {}, button("simulateInstead", simulate, "primary")),
  ];
}
