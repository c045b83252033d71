// Laying a chart out for the room that it has. The server draws it once, wide; its data is never touched here.

/** The width to ask the server for. Its titles then come in long lines, which are broken here. */
export const SERVER_WIDTH = 1200;

const LETTER = 6.6; // the mean width of a label's letter
const LEGEND_KEY = 50;
const LABELLED_CELL = 48;
const PARTS = ["layer", "vconcat", "hconcat", "concat"];

function wrapped(lines, columns) {
  const pieces = new RegExp(`\\S.{0,${columns - 1}}(?=\\s|$)|\\S{${columns}}`, "gu");
  return [lines ?? []].flat().flatMap((line) => line.match(pieces) ?? []);
}

function fittedTitle(title, width) {
  const columns = Math.max(12, Math.floor(width / LETTER));
  const text = wrapped(title.text, Math.floor((columns * 11.5) / (title.fontSize ?? 15)));
  return { ...title, text, subtitle: wrapped(title.subtitle, columns) };
}

function fittedChannel(channel, width) {
  const { legend, scale } = channel ?? {};
  if (legend?.gradientLength) return { ...channel, legend: { ...legend, gradientLength: Math.min(240, width - 40) } };
  if (!legend?.columns || !Array.isArray(scale?.domain)) return channel;
  const entry = LEGEND_KEY + LETTER * Math.max(...scale.domain.map((name) => String(name).length));
  return { ...channel, legend: { ...legend, columns: Math.max(1, Math.floor(width / entry)) } };
}

function fittedPart(part, { width, titleWidth, height }) {
  const own = { ...part };
  if (typeof part.width === "number") own.width = width;
  if (height && typeof part.height === "number") own.height = height;
  if (part.title?.text) own.title = fittedTitle(part.title, titleWidth);
  if (part.encoding) {
    const channels = Object.entries(part.encoding).map(([name, channel]) => [name, fittedChannel(channel, width)]);
    own.encoding = Object.fromEntries(channels);
  }
  for (const kind of PARTS.filter((each) => part[each])) {
    const across = kind === "hconcat" ? part[kind].length : kind === "concat" ? (part.columns ?? part[kind].length) : 1;
    const share = titleWidth / across;
    const room = { width: Math.max(60, share - (titleWidth - width)), titleWidth: share, height };
    own[kind] = part[kind].map((each) => fittedPart(each, room));
  }
  // The figures in a heat map's cells would run into each other. The table below has them.
  if (part.layer?.[0].mark === "rect" && width / part.encoding?.x?.scale?.domain?.length < LABELLED_CELL)
    own.layer = own.layer.slice(0, 1);
  return own;
}

/** `width` is that of the whole picture, of which the axis takes `margin`. `height`, if given, is that of each plot. */
export function fitted(specification, { width, margin, height = null }) {
  const plot = Math.max(100, Math.round(width - margin));
  const { config } = specification;
  const legend = { ...config.legend, columns: Math.max(1, Math.floor(plot / 190)) };
  const body = fittedPart(specification, { width: plot, titleWidth: width - 20, height });
  return { ...body, config: { ...config, legend } };
}
