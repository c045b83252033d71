// Showing what the server has worked out: text, facts, tables and charts.

import { SERVER_WIDTH } from "./chart-layout.js";
import { chartView, imageButtons } from "./charts.js";
import { button, h } from "./dom.js";
import { copy, save } from "./files.js";
import { table } from "./tables.js";

export { chartView, copy, imageButtons, save, table };

/** The `width` of a request for a chart. The page lays it out for its element. */
export const plotWidth = () => SERVER_WIDTH;

export const facts = (rows) =>
  h(
    "dl",
    { class: "facts" },
    rows.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value))),
  );

function blockView(block) {
  if (block.kind === "grid")
    return table(block.header, block.rows, { shares: block.shares, align: block.align, hasMargins: block.has_margins });
  if (block.kind === "facts")
    return block.rows[0].length > 2 || !block.rows[0][0]
      ? table(block.rows[0], block.rows.slice(1))
      : facts(block.rows);
  if (block.role === "code") return h("p", {}, h("code", {}, block.text));
  return block.role === "bold" ? h("h2", {}, block.text) : h("p", { class: block.role }, block.text);
}

/** Dim lines that follow each other, such as those of an outline, stand close together. */
export function blocksView(blocks) {
  const views = [];
  blocks.forEach((block, place) => {
    if (block.role !== "dim") return views.push(blockView(block));
    if (blocks[place - 1]?.role !== "dim") views.push(h("div", { class: "lines" }));
    views.at(-1).append(blockView(block));
  });
  return views;
}

/** A series, the lab or a check: its heading, the chart, the rest, and its exports. */
export function reportView(name, { blocks, chart, csv }, { showsChart = true } = {}) {
  const afterHeading = blocks.findIndex(
    (block, place) => place > 0 && (block.kind !== "text" || block.role === "bold"),
  );
  const saveCsv = () => save(`${name}.csv`, new Blob([csv], { type: "text/csv" }));
  // A long table of counts comes last, so that the test and its meaning stay in sight.
  const rest = blocks.slice(afterHeading);
  const isLong = (block) => Boolean(block.shares) && !rest.some((other) => other.role === "bold");
  return [
    blocksView(blocks.slice(0, afterHeading)),
    showsChart && chartView(chart),
    h("div", { class: "row" }, button("saveCsv", saveCsv, "quiet"), imageButtons(name, chart)),
    blocksView([...rest.filter((block) => !isLong(block)), ...rest.filter(isLong)]),
  ];
}

export const summaryOf = (blocks) =>
  blocks
    .filter((block) => block.kind === "text" && block.role !== "dim")
    .slice(0, 6)
    .map((block) => block.text)
    .join(" ");
