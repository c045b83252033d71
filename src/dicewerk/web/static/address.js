// The address holds the view and its inputs: #odds?v=1&e=2d6&target=7. The format is in docs/web.md.

const VERSION = "1";
const ONE_STEP_MILLISECONDS = 1200;
let lastWritten = 0;

export function readAddress() {
  const [view, ...query] = location.hash.slice(1).split("?");
  const inputs = Object.fromEntries(new URLSearchParams(query.join("?")));
  delete inputs.v;
  return { view, inputs };
}

export function addressOf(view, inputs) {
  const given = Object.entries(inputs).filter(([, value]) => value !== "");
  return `#${view}?${new URLSearchParams([["v", VERSION], ...given])}`;
}

/** Changes while typing are one step for Back. With `isStep`, it is a step of its own in any case. */
export function writeAddress(view, inputs, isStep = false) {
  const address = addressOf(view, inputs);
  if (address === location.hash) return;
  const goesOn = !isStep && Date.now() - lastWritten < ONE_STEP_MILLISECONDS;
  lastWritten = isStep ? 0 : Date.now();
  try {
    history[goesOn ? "replaceState" : "pushState"](null, "", address);
  } catch {
    // Browsers refuse very many changes in a short time. The next one will get through.
  }
}

export function endStep() {
  lastWritten = 0;
}
