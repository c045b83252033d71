// The two pictures of a growing series: its bars, and its running mean or share. All figures come from the server.

import { svg } from "../dom.js";
import { label, path, rowsView, scale, through, tickText, ticks, widthOf } from "./plot.js";

const LEAST_TOP = 5; // rolls, so that the first ones stack up and do not fill the chart
const LONGEST_NAME = 22;

/** Labels for places that are no scale. Where they would touch they take two lines, then slant, and then thin out. */
function namesAxis(names, room, em) {
  const texts = names.map((name) => (name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name));
  const longest = widthOf(texts, em);
  const each = room / names.length;
  if (longest < each) return { depth: 1.5 * em, view: (x, y) => texts.map((text, place) => label(text, x(place), y)) };
  const staggered = (x, y) => texts.map((text, place) => label(text, x(place), y + (place % 2) * 1.2 * em));
  if (longest < 1.8 * each) return { depth: 2.7 * em, view: staggered };
  const every = Math.ceil((1.1 * em) / each);
  const slanted = (text, x, y) =>
    svg("g", { transform: `translate(${x + 0.3 * em},${y - 0.5 * em}) rotate(-55)` }, label(text, 0, 0, "end"));
  return {
    depth: 0.8 * longest + em,
    view: (x, y) => texts.map((text, place) => place % every === 0 && slanted(text, x(place), y)),
  };
}

function numbersAxis(low, high, isWhole, room, em) {
  const fits = (values) => values.length * (widthOf(values.map((value) => tickText(value)), em) + 0.8 * em) <= room;
  const choices = [30, 20, 12, 8, 5, 3, 2].map((most) => ticks(low, high, most, +isWhole));
  const values = choices.find(fits) ?? choices.at(-1);
  return { depth: 1.5 * em, view: (x, y) => values.map((value) => label(tickText(value), x(value), y)) };
}

/** A panel with a normal curve shows densities, and any other shows counts. */
export function drawBars(panel, rolls, frame, { width, height, em }) {
  const { places, chances, curve } = panel;
  const counts = panel.counts[frame];
  const perRoll = curve ? 1 / (rolls[frame] * panel.width) : 1;
  const expected = (chances ?? []).map((chance) => chance * rolls[frame]);
  const least = curve ? Math.max(...curve.map(([, density]) => density)) : LEAST_TOP;
  const top = 1.06 * Math.max(least, Math.max(...counts, ...expected) * perRoll);
  const [low, high] = panel.domain ?? [places[0] - 0.6 * panel.width, places.at(-1) + 0.6 * panel.width];
  const rows = ticks(0, top, Math.max(3, height / (3.5 * em)), curve ? 0 : 1).map((value) => [value, tickText(value)]);
  // Room for the last frame's labels, so that the bars keep their places.
  const widest = curve ? "0.0" : tickText(Math.max(10, ...panel.counts.at(-1)));
  const left = widthOf([widest, ...rows.map(([, text]) => text)], em) + 0.4 * em;
  const right = width - 0.5 * em;
  const axis = panel.names
    ? namesAxis(panel.names, right - left, em)
    : numbersAxis(low, high, Boolean(panel.is_whole), right - left, em);
  const bottom = height - Math.min(axis.depth, 0.6 * height);
  const [x, y] = [scale(low, high, left, right), scale(0, top, bottom, 0.5 * em)];
  const reach = Math.max(0.75, (x(panel.width) - x(0)) * (places.length > 60 ? 0.5 : 0.43));
  const across = (place, count) => `M${x(places[place]) - reach},${y(count * perRoll)}h${2 * reach}`;
  const bar = (place, from, to) => `${across(place, to)}V${y(from * perRoll)}h${-2 * reach}z`;
  const bars = (isMarked) =>
    counts.map((count, place) => (count && Boolean(panel.marked?.[place]) === isMarked ? bar(place, 0, count) : ""));
  const isSingle = rolls[frame] === frame + 1 && frame < rolls.length - 1;
  const newest = isSingle ? counts.findIndex((count, place) => count > (panel.counts[frame - 1]?.[place] ?? 0)) : -1;
  return [
    rowsView(
      rows.map(([value, text]) => [y(value), text]),
      left,
      right,
      em,
    ),
    path("observed", bars(false)),
    path("hits", bars(true)),
    newest >= 0 && path("newest", [bar(newest, counts[newest] - 1, counts[newest])]),
    curve && path("normal", through(curve.map(([at, density]) => [x(at), y(density)]))),
    path(
      "exact",
      expected.map((count, place) => (count ? across(place, count) : "")),
    ),
    axis.view(x, bottom + 1.2 * em),
  ];
}

/** The axis of the rolls is logarithmic, and the line ends at the present frame. */
export function drawTrend({ values, exact, band, is_share: isShare }, rolls, frame, { width, height, em }) {
  // The band of the very first rolls is cut off, since it would leave little room for the rest.
  const all = [...values, ...band.slice(Math.min(3, band.length - 1)).flat(), exact ?? values[0]];
  const [least, most] = isShare ? [0, 1] : [Math.min(...all), Math.max(...all)];
  const margin = (most - least) * 0.03 || Math.max(1, Math.abs(most) / 10);
  const rows = ticks(least - margin, most + margin, Math.max(4, height / (2 * em))).map((value) => [
    value,
    tickText(value, isShare ? "percent" : "decimal"),
  ]);
  const left =
    widthOf(
      rows.map(([, text]) => text),
      em,
    ) +
    0.6 * em;
  const lastRoll = Math.max(10, rolls.at(-1));
  const lastWidth = widthOf([tickText(lastRoll)], em);
  const right = width - lastWidth / 2;
  const bottom = height - 1.5 * em;
  const alongLog = scale(0, Math.log10(lastRoll), left, right);
  const x = (roll) => alongLog(Math.log10(roll));
  const y = scale(least - margin, most + margin, bottom, 0.5 * em);
  const every = Math.ceil((0.85 * lastWidth + 0.3 * em) / (x(10) - left));
  const powers = Array.from(String(lastRoll), (_, power) => power).filter((power) => power % every === 0);
  const inside = (value) => Math.max(least - margin, Math.min(most + margin, value));
  const edge = (side) => band.map((ends, place) => [x(rolls[place]), y(inside(ends[side]))]);
  const points = values.slice(0, frame + 1).map((value, place) => [x(rolls[place]), y(value)]);
  return [
    rowsView(
      rows.map(([value, text]) => [y(value), text]),
      left,
      right,
      em,
    ),
    path("band", through([...edge(0), ...edge(1).reverse()])),
    exact !== null && path("exact", [`M${left},${y(exact)}H${right}`]),
    path("running", through(points)),
    svg("circle", { class: "newest", cx: points.at(-1)[0], cy: points.at(-1)[1], r: 0.3 * em }),
    powers.map((power) => label(tickText(10 ** power), x(10 ** power), bottom + 1.2 * em)),
  ];
}
