// The list of presets, in groups. It is the browser's own list, which a phone shows large and a keyboard searches.

import { h, named, replace } from "./dom.js";
import { say } from "./language.js";
import { known } from "./server.js";

// A preset is in the first group that fits its name.
const GROUPS = [
  ["presets.d20", /^(dnd|pathfinder)/],
  ["presets.roleplaying", /^(dsa|splittermond|shadowrun|savage|vampire|cthulhu|blades|pbta|fate|genesys)/],
  ["presets.board", /^(warhammer|risk|kniffel|pig|opening-hand)/],
  ["presets.school", /^(urn|birthday|de-mere)/],
  ["presets.other", /./],
];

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
    const groups = GROUPS.map((group) => {
      const members = known.presets.filter(({ name }) => GROUPS.find(([, fits]) => fits.test(name)) === group);
      const options = members.map(({ name, title_text: title }) => h("option", { value: name }, title));
      return options.length > 0 && h("optgroup", { "data-key": group[0] }, options);
    });
    replace(this.element, h("option", { value: "" }), groups);
  }
}
