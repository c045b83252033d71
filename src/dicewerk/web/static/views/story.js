// The dice of a roll: in groups that belong together, or in the steps that the server tells.

import { dieView } from "../dice.js";
import { h, named } from "../dom.js";
import { say, shown } from "../language.js";

const MANY = 30;
const MOST_SHADED = 120;
const MOST_DRAWN = 2000;
const MOST_STEPS = 300;
const MOST_GROUPS = 8;
const SIGNS = { "+": "+", "-": "−" };

const more = (key, count) => count > 0 && h("p", { class: "left-out" }, say(key, { count: shown(count) }));

/** Draws lists of one roll's dice, up to a number that a page can bear. */
class Painter {
  #drawn = 0;
  #leftOut = 0;

  constructor(roll, { isGame, onToggle = null }) {
    Object.assign(this, { dice: roll.dice, isGame, onToggle });
    this.faces = new Map((roll.terms ?? []).flatMap((term) => term.dice.map((place) => [place, term.faces])));
  }

  list(places) {
    const drawn = places.slice(0, MOST_DRAWN - this.#drawn);
    this.#leftOut += places.length - drawn.length;
    const kinds = this.dice.length > MANY ? "dice many" : "dice";
    return drawn.length > 0 && h("ul", { class: kinds, ...named("dice") }, drawn.map((place) => this.#die(place)));
  }

  get rest() {
    return more("moreDice", this.#leftOut);
  }

  #die(place) {
    const element = dieView(this.dice[place], {
      turn: this.#drawn++,
      faces: this.faces.get(place),
      isGame: this.isGame,
      isFlat: this.dice.length > MOST_SHADED,
      onToggle: this.onToggle && (() => this.onToggle(place)),
    });
    element.dataset.place = place;
    return element;
  }
}

export const hasStory = ({ steps }) => steps.some((step) => step.kind !== "dice");

/** The groups to lay out. Null if only the whole story makes sense of the dice, as in a long fight. */
export function groupsOf(roll, isGame) {
  const all = roll.dice.map((_, place) => place);
  if (isGame) {
    const groups = roll.groups ?? [];
    const placed = new Set(groups.flatMap((group) => group.dice));
    const loose = all.filter((place) => !placed.has(place));
    return [
      ...groups.map(({ title_text: title, note_text: note, dice, colour }) => ({ title, note, dice, colour })),
      ...(loose.length ? [{ dice: loose }] : []),
    ];
  }
  if (hasStory(roll)) {
    const told = roll.steps.filter((step) => step.dice.length);
    const isLong = told.length > MOST_GROUPS || roll.steps.some(({ kind }) => kind === "round" || kind === "gap");
    return isLong ? null : told.map(({ text, dice }) => ({ title: text, dice }));
  }
  const terms = roll.terms ?? [];
  if (!terms.length || terms.length > MOST_GROUPS) return [{ dice: all }];
  const hasTitles = terms.filter((term) => term.dice.length).length > 1;
  return terms.map(({ text, sign, dice }, place) => {
    const joint = place === 0 && sign === "+" ? "" : (SIGNS[sign] ?? "");
    return dice.length ? { title: hasTitles && text, joint, dice } : { number: joint + text, dice };
  });
}

export function groupsView(roll, groups, options) {
  const painter = new Painter(roll, options);
  const groupView = ({ title, note, dice, colour, joint, number }) =>
    number
      ? h("p", { class: "added" }, number)
      : h(
          "div",
          { class: "term" },
          joint && h("span", { class: "joint" }, joint),
          h(
            "div",
            { class: title ? "group titled" : "group", "data-colour": colour, role: title && "group", "aria-label": title },
            title && h("p", { class: "group-title" }, title),
            painter.list(dice),
            note && h("p", { class: "group-note" }, note),
          ),
        );
  return h("div", { class: "groups" }, groups.map(groupView), painter.rest);
}

export function storyView(roll, options) {
  const painter = new Painter(roll, options);
  const stepView = ({ kind, text, level, dice }) =>
    h(
      "li",
      { class: `step-${kind}${level ? " within" : ""}` },
      text && h("span", {}, text),
      kind !== "gap" && painter.list(dice),
    );
  const steps = h("ol", { class: "steps", ...named("steps") }, roll.steps.slice(0, MOST_STEPS).map(stepView));
  return h("div", { class: "story" }, steps, painter.rest, more("moreSteps", roll.steps.length - MOST_STEPS));
}
