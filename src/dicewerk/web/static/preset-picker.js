// The list of presets, in groups. It is the browser's own list, which a phone shows large and a keyboard searches.

import { h, named, replace } from "./dom.js";
import { say } from "./language.js";
import { known } from "./server.js";

export class PresetPicker {
  #shown = null;

  constructor(onPick) {
    const onchange = () => {
      const preset = known.presets.find(({ name }) => name === this.element.value);
      if (preset) onPick(preset);
      else this.element.value = this.chosen;
    };
    this.element = h("select", { class: "presets", ...named("preset"), onchange });
  }

  /** `words` is the key of what it says while no preset is `chosen`. */
  show(chosen, words) {
    if (this.#shown !== known.presets) this.#fill();
    this.element.options[0].textContent = say(words);
    for (const group of this.element.querySelectorAll("optgroup")) group.label = say(group.dataset.key);
    this.element.value = this.chosen = chosen?.name ?? "";
  }

  #fill() {
    this.#shown = known.presets;
    const groups = [...new Set(known.presets.map(({ group }) => group))].map((group) => {
      const members = known.presets.filter((preset) => preset.group === group);
      const options = members.map(({ name, title_text: title }) => h("option", { value: name }, title));
      return h("optgroup", { "data-key": `presets.${group}` }, options);
    });
    replace(this.element, h("option", { value: "" }), groups);
  }
}
