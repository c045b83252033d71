// The solids, drawn in a square of 100 units. Colours come from the style sheet, and light falls from the upper left.

import { svg } from "./dom.js";

// Each facet has its corners and its light, from -1 to 1. `middle` and `room` place the number on the front facet.
const SOLIDS = {
  4: {
    outline: "M46 4 98 70 86 92 3 88Z",
    facets: [["M46 4 86 92 3 88Z", 0.1], ["M46 4 98 70 86 92Z", -0.42]],
    middle: [45, 64],
    room: 40,
  },
  8: {
    outline: "M50 2 92 26V74L50 98 8 74V26Z",
    facets: [["M50 2 92 74H8Z", 0.1], ["M50 2 8 26V74Z", 0.3], ["M50 2 92 26V74Z", -0.26], ["M8 74H92L50 98Z", -0.46]],
    middle: [50, 51],
    room: 44,
  },
  10: {
    outline: "M50 2 96 42V62L50 98 4 62V42Z",
    facets: [
      ["M50 2 79 60 50 76 21 60Z", 0.1],
      ["M50 2 21 60 4 62V42Z", 0.3],
      ["M50 2 79 60 96 62V42Z", -0.24],
      ["M4 62 21 60 50 76V98Z", -0.26],
      ["M96 62 79 60 50 76V98Z", -0.48],
    ],
    middle: [50, 49],
    room: 42,
  },
  12: {
    outline: "M50 2 78 11 96 35V65L78 89 50 98 22 89 4 65V35L22 11Z",
    facets: [
      ["M50 18 80 40 69 76H31L20 40Z", 0.1],
      ["M50 2V18L20 40 4 35 22 11Z", 0.34],
      ["M50 2V18L80 40 96 35 78 11Z", -0.06],
      ["M4 35 20 40 31 76 22 89 4 65Z", -0.1],
      ["M96 35 80 40 69 76 78 89 96 65Z", -0.38],
      ["M31 76H69L78 89 50 98 22 89Z", -0.48],
    ],
    middle: [50, 51],
    room: 48,
  },
  20: {
    outline: "M50 1 93 25V75L50 99 7 75V25Z",
    facets: [
      ["M50 16 82 70H18Z", 0.12],
      ["M50 1V16L7 25Z", 0.42],
      ["M50 1V16L93 25Z", 0.16],
      ["M50 16 18 70 7 25Z", 0.26],
      ["M50 16 82 70 93 25Z", -0.16],
      ["M7 25 18 70 7 75Z", -0.08],
      ["M93 25 82 70 93 75Z", -0.42],
      ["M18 70H82L50 99Z", -0.26],
      ["M7 75 18 70 50 99Z", -0.38],
      ["M93 75 82 70 50 99Z", -0.56],
    ],
    middle: [50, 53],
    room: 38,
  },
};
const CUBE = {
  outline: "M23 6H77Q93 6 93 22V79Q93 95 77 95H23Q7 95 7 79V22Q7 6 23 6Z",
  facets: [["M93 20V79Q93 95 77 95H23Q8 95 7 80 12 85 21 85H74Q87 85 87 72V20Q87 12 84 7 93 10 93 20Z", -0.26]],
  middle: [47, 46],
  room: 64,
};
const BALL = {
  outline: "M50 3A47 47 0 1 1 49.9 3Z",
  facets: [
    ["M36 17H64L83 36V64L64 83H36L17 64V36Z", 0.1],
    ["M32 7 36 17 17 36 7 32Q14 14 32 7Z", 0.36],
    ["M32 7Q50 -1 68 7L64 17H36Z", 0.24],
    ["M7 32Q-1 50 7 68L17 64V36Z", 0.16],
    ["M68 7 64 17 83 36 93 32Q86 14 68 7Z", -0.08],
    ["M32 93 36 83 17 64 7 68Q14 86 32 93Z", -0.18],
    ["M93 32Q101 50 93 68L83 64V36Z", -0.3],
    ["M32 93Q50 101 68 93L64 83H36Z", -0.38],
    ["M68 93 64 83 83 64 93 68Q86 86 68 93Z", -0.52],
  ],
  middle: [50, 50],
  room: 58,
};
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]]; // places in a grid of nine
const FATE_SIGNS = { "-1": "M29 46H65", 1: "M29 46H65M47 28V64" };
const FLAT = { facets: [], middle: [50, 54], room: 62 };

const solidOf = (sides) => SOLIDS[sides] ?? (sides === 6 || sides === null ? CUBE : BALL);
const drawing = (...parts) => svg("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" }, parts);

function faceOf({ middle: [x, y], room }, text, hasPips) {
  if (hasPips)
    return PIPS[text].map((place) =>
      svg("circle", { class: "pip", cx: x + ((place % 3) - 1) * 21, cy: y + (Math.floor(place / 3) - 1) * 21, r: 7.8 }),
    );
  return text && svg("text", { x, y, "font-size": Math.min(room * 0.88, (room * 1.5) / text.length) }, text);
}

/** The gradient that makes a die shine. All dice of the page share it. */
function gloss() {
  if (!document.getElementById("die-gloss")) {
    const stop = (offset, colour, opacity) => svg("stop", { offset, "stop-color": colour, "stop-opacity": opacity });
    const stops = [stop(0, "#fff", 0.34), stop(0.45, "#fff", 0), stop(1, "#000", 0.16)];
    const gradient = svg("linearGradient", { id: "die-gloss", x2: 0.8, y2: 1 }, stops);
    document.body.append(svg("svg", { class: "unseen", "aria-hidden": "true" }, gradient));
  }
  return "url(#die-gloss)";
}

/** A die as a line drawing, for the buttons that pick one. */
export function dieShape(sides, value = null) {
  const solid = solidOf(sides);
  return drawing(
    svg("path", { class: "body", d: solid.outline }),
    solid !== CUBE && svg("path", { class: "edges", d: solid.facets.map(([corners]) => corners).join("") }),
    faceOf(solid === CUBE ? { ...CUBE, middle: [50, 50] } : solid, String(value ?? ""), sides === 6 && value in PIPS),
  );
}

/** A shaded die that shows `text`. `marking` is "pips", "fate" or "number". A flat die is cheap, and legible if small. */
export function solidDie(sides, text, { marking = "number", isFlat = false } = {}) {
  const whole = solidOf(sides);
  const solid = isFlat ? { ...whole, ...FLAT, ...(whole === CUBE && { middle: CUBE.middle }) } : whole;
  const facet = ([d, light]) =>
    svg("path", { class: "facet", d, fill: light > 0 ? "#fff" : "#000", "fill-opacity": Math.abs(light) * 0.8 });
  return drawing(
    svg("path", { class: "body", d: solid.outline }),
    solid.facets.map(facet),
    !isFlat && svg("path", { class: "gloss", d: solid.outline, fill: gloss() }),
    marking === "fate"
      ? FATE_SIGNS[text] && svg("path", { class: "sign", d: FATE_SIGNS[text] })
      : faceOf(solid, text, marking === "pips"),
  );
}
