// Tables that fit their room: as they are, or set tighter, or with each row as a block of labelled figures.

import { h, named } from "./dom.js";

const FITS = ["plain", "tight", "restacked"];
const LONGEST_SIDE_BY_SIDE = 9; // letters; longer figures get a line each
const MOST_RESTACKED = 14; // a wider table is a grid of two settings, which is easier to read when it scrolls

function followWidth(scroller, fits) {
  let width = 0;
  const fit = () => {
    if (!scroller.clientWidth || scroller.clientWidth === width) return;
    width = scroller.clientWidth;
    for (const each of fits) {
      scroller.dataset.fit = each;
      if (scroller.scrollWidth <= width) break;
    }
  };
  // It watches a line without height, since an observer must not change the size of what it watches.
  const ruler = h("div");
  scroller.append(ruler);
  new ResizeObserver(fit).observe(ruler);
}

export function table(header, rows, { shares = null, marked = [], align = "", hasMargins = false } = {}) {
  const side = (column) => align[column] === "<" && "left";
  const bar = (share) => {
    const element = h("div", { class: "bar" });
    element.style.width = `${100 * share}%`;
    return h("td", { class: "bars", "aria-hidden": "true" }, element);
  };
  const head = h(
    "tr",
    {},
    header.map((name, column) => (name ? h("th", { scope: "col", class: side(column) }, name) : h("td"))),
    shares && h("td", { "aria-hidden": "true" }),
  );
  // A table of who beats whom numbers its columns after its rows. Restacked, a figure names its rival instead.
  const isPairs =
    header.length === rows.length + 1 &&
    rows.every(([name], place) => header[place + 1] === `(${place + 1})` && name.startsWith(header[place + 1]));
  const labels = isPairs ? rows.map(([name]) => `> ${name}`) : header.slice(1);
  const body = rows.map(([first, ...others], place) =>
    h(
      "tr",
      { class: marked.includes(place) && "marked" },
      h("th", { scope: "row", class: side(0), "data-column": header[0] }, first),
      others.map((cell, column) => {
        const kind = isPairs && column === place ? "itself" : side(column + 1);
        return h("td", { class: kind, "data-column": labels[column] }, cell);
      }),
      shares && bar(shares[place]),
    ),
  );
  // Restacked, a row has as many columns as its longest figure and the longest word of a heading allow.
  const longest = (texts) => Math.max(0, ...texts.map((text) => String(text).length));
  const least = Math.max(5, 0.8 * longest(labels.flatMap((name) => name.split(" "))));
  body.forEach((row, place) => {
    const letters = Math.max(least, longest(rows[place].slice(1)));
    row.style.setProperty("--cell", `${letters}ch`);
    row.classList.toggle("listed", isPairs || letters > LONGEST_SIDE_BY_SIDE);
  });
  // It can be focused, so that a keyboard can scroll a wide table.
  const scroller = h(
    "div",
    { class: "scroller", tabindex: 0, role: "group", ...named("table") },
    h("table", { class: hasMargins && "margins" }, h("thead", {}, head), h("tbody", {}, body)),
  );
  followWidth(scroller, hasMargins || header.length > MOST_RESTACKED ? FITS.slice(0, 2) : FITS);
  return scroller;
}
