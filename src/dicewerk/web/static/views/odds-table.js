// The table of one result's outcomes, in pages.

import { h, replace, worded } from "../dom.js";
import { say, shown } from "../language.js";
import { errorView } from "../line.js";
import { Newest, ask } from "../server.js";
import { table } from "../tables.js";

export const PAGE = 50;
export const CHANCES = ["exactly", "at_least", "at_most"];

const asNumber = (value) => String(value).split("/").map(Number).reduce((above, below) => above / below);
const meets = ({ value, label }, target) =>
  target?.from === undefined
    ? value === target?.value
    : !label && asNumber(target.from) <= asNumber(value) && asNumber(value) <= asNumber(target.to);

/** A game's word for a total keeps the total in sight. */
function nameOf({ label, value_text: value, name_text: name }) {
  if (!name || label) return value;
  return name.split(" ").includes(value) ? name : `${value} (${name})`;
}

function pageView({ outcomes, target, highest_probability: likeliest }) {
  const hasNumbers = outcomes.some((outcome) => !outcome.label);
  const running = (outcome) =>
    !hasNumbers ? [] : outcome.label ? ["", ""] : [outcome.at_least_text, outcome.at_most_text];
  const rows = outcomes.map((outcome) => [nameOf(outcome), outcome.probability_text, ...running(outcome)]);
  const header = ["total", ...CHANCES].slice(0, hasNumbers ? 4 : 2).map((key) => say(key));
  const marked = outcomes.flatMap((outcome, row) => (meets(outcome, target) ? [row] : []));
  return table(header, rows, { shares: outcomes.map((outcome) => outcome.probability / likeliest), marked });
}

function pagerView({ offset, outcome_count: count }, turnTo) {
  if (count <= PAGE) return null;
  const last = Math.floor((count - 1) / PAGE) * PAGE;
  const turn = (key, to, isPossible) =>
    worded("button", key, { type: "button", class: "quiet", disabled: !isPossible, onclick: () => turnTo(to, key) });
  return h(
    "div",
    { class: "row" },
    turn("firstPage", 0, offset > 0),
    turn("previousPage", offset - PAGE, offset > 0),
    h("span", { class: "hint" }, say("pageOf", { page: shown(offset / PAGE + 1), pages: shown(last / PAGE + 1) })),
    turn("nextPage", offset + PAGE, offset < last),
    turn("lastPage", last, offset < last),
  );
}

/** Each table has an element and requests of its own, so a slow page can only land in the table that asked for it. */
export function outcomeTable({ options, results }, place) {
  const element = h("div", { class: "stack" });
  const newest = new Newest();
  let present = results[place];
  const show = (error = null) =>
    replace(element, pagerView(present, turnTo), error && errorView(error), pageView(present));
  const turnTo = (offset, key) =>
    newest.run(async (signal) => {
      const answer = await ask("api/odds", { ...options, offset, limit: PAGE }, signal);
      signal.throwIfAborted();
      present = answer.results[place];
      show();
      (element.querySelector(`[data-word=${key}]:enabled`) ?? element.querySelector("button:enabled")).focus();
    }, show);
  show();
  return element;
}
