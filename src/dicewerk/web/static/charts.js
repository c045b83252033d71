// Charts that follow the size of their element, and saving them as images.

import { fitted } from "./chart-layout.js";
import { button, debounced, h, replace } from "./dom.js";
import { save } from "./files.js";
import { chartLibraryAddress } from "./server.js";

const PLAIN_WIDTH = 620; // a wider chart is enlarged with its labels, so that a projector shows them large
const MOST_ZOOM = 2.2;
const IMAGE = { width: 720, margin: 80 };

let chartLibrary = null;

/** A view may call this early, so that the library loads while the server calculates. */
export function loadChartLibrary() {
  return (chartLibrary ??= new Promise((resolve) => {
    const onerror = () => resolve((chartLibrary = null));
    const onload = () => resolve(window.vegaEmbed);
    chartLibraryAddress().then((src) => document.head.append(h("script", { src, onload, onerror })), onerror);
  }));
}

async function draw(element, specification) {
  const embed = await loadChartLibrary();
  if (!embed) throw new Error("no chart library");
  // `ast` lets Vega run without eval, which the content security policy forbids.
  const options = { ast: true, actions: false, defaultStyle: false, tooltip: false, renderer: "svg" };
  return embed(element, specification, options);
}

async function picture(specification, room) {
  const canvas = h("div");
  const laidOut = fitted(specification, room);
  const config = { ...laidOut.config, aria: false };
  (await draw(canvas, { ...laidOut, background: "transparent", config })).finalize();
  const drawn = canvas.querySelector("svg");
  drawn.ariaHidden = "true"; // its thousands of marks would only be noise
  return drawn;
}

/** Axes and titles take room that is only known once they are drawn, so a bad first guess is drawn again. */
async function fittingPicture(specification, width, height) {
  const plots = specification.vconcat?.length ?? 1;
  const room = { width, margin: 80, height: height && Math.max(60, (height - 50) / plots - 70) };
  const first = await picture(specification, room);
  const size = first.viewBox.baseVal;
  const [tooWide, tooHigh] = [size.width - width, height ? size.height - height : 0];
  if (Math.abs(tooWide) < width / 16 && Math.abs(tooHigh) <= height / 16) return first;
  return picture(specification, {
    width,
    margin: room.margin + tooWide,
    height: height && Math.max(60, room.height - tooHigh / plots),
  });
}

/**
 * The element is drawn again whenever its size changes, without asking the server. With `fills`, it also takes the
 * height that the styles give it. Labels grow with the width, and with the element's font size.
 * `element.show(specification)` puts another chart in its place, and the old one stays until that is drawn.
 */
export function chartView(specification, { fills = false } = {}) {
  const element = h("div", { class: fills ? "chart fills" : "chart", role: "img" }, h("div")); // an empty one is hidden
  let drawn = {};
  let isDrawing = false;

  async function refresh() {
    const now = { specification, width: element.clientWidth, height: fills ? element.clientHeight : 0 };
    if (isDrawing || !now.width || Object.keys(now).every((key) => now[key] === drawn[key])) return;
    const byWidth = Math.min(now.width / PLAIN_WIDTH, fills ? now.height / 300 : MOST_ZOOM, MOST_ZOOM);
    const zoom = Math.max(1, byWidth, parseFloat(getComputedStyle(element).fontSize) / 16);
    [drawn, isDrawing] = [now, true];
    try {
      replace(element, await fittingPicture(now.specification, now.width / zoom, now.height / zoom));
      element.ariaLabel = now.specification.description;
    } catch {
      element.remove(); // the tables say the same
    }
    isDrawing = false;
    refresh();
  }

  const refreshSoon = debounced(100, refresh);
  new ResizeObserver(() => (drawn.width ? refreshSoon() : refresh())).observe(element);
  element.ariaLabel = specification.description;
  element.show = (next) => {
    specification = next;
    return refresh();
  };
  return element;
}

async function saveImage(name, kind, specification) {
  const inBlack = JSON.parse(JSON.stringify(specification).replaceAll('"currentColor"', '"black"'));
  const { view, finalize } = await draw(h("div"), fitted(inBlack, IMAGE));
  const canvas = kind === "png" && (await view.toCanvas(2));
  const blob = canvas
    ? await new Promise((done) => canvas.toBlob(done))
    : new Blob([await view.toSVG()], { type: "image/svg+xml" });
  finalize();
  save(`${name}.${kind}`, blob);
}

export const imageButtons = (name, specification) => [
  button("savePng", () => saveImage(name, "png", specification), "quiet"),
  button("saveSvg", () => saveImage(name, "svg", specification), "quiet"),
];
