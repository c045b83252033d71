// The outputs of a program, or the rolls of a long macro, each under its name.

import { h } from "../dom.js";
import { say } from "../language.js";
import { facts } from "../results.js";

const OPEN_AT_FIRST = 12;

const notesView = (notes) => notes.map((note) => h("p", { class: "note" }, note));

/**
 * `factsOf` gives a result's figures, and `tableOf` the table at a place. There may be a thousand outputs, so each is only built
 * when it is opened. `draw`, if given, is called with the places of those that are singled out for the chart.
 */
export function outputsView(results, { factsOf, tableOf, draw }) {
  const shared = results[0].notes.filter((note) => results.every(({ notes }) => notes.includes(note)));
  const singledOut = new Set();
  const chooser = (place) => {
    const onchange = () => {
      if (!singledOut.delete(place)) singledOut.add(place);
      draw([...singledOut]);
    };
    return h("label", { class: "row hint" }, h("input", { type: "checkbox", onchange }), say("singleOut"));
  };
  const outputView = (result, place) => {
    const body = h("div", { class: "stack" });
    const fill = () => {
      if (body.hasChildNodes()) return;
      body.append(...notesView(result.notes.filter((note) => !shared.includes(note))), facts(factsOf(result)));
      if (!result.outcome_count) return;
      body.append(tableOf(place));
      if (draw && results.length > 2) body.append(chooser(place));
    };
    const open = place < OPEN_AT_FIRST;
    if (open) fill();
    return h("details", { class: "output", open, ontoggle: fill }, h("summary", {}, result.name), body);
  };
  return [notesView(shared), results.map(outputView)];
}
