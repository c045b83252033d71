// The address holds the view and its settings: #odds?v=1&e=2d6&target=7. The format is in docs/stored-formats.md.

const VERSION = "1";
const ONE_STEP_MILLISECONDS = 1200;
const RETRY_MILLISECONDS = 1000;
let lastTyped = 0;
let retry;

const filled = (entries) => [...entries].filter(([, value]) => value !== "" && value != null);

export function readAddress() {
  clearTimeout(retry); // what is still to be written belongs to the step that was left
  const [view, ...query] = location.hash.slice(1).split("?");
  const settings = Object.fromEntries(filled(new URLSearchParams(query.join("?"))));
  delete settings.v;
  return { view, settings };
}

export const addressOf = (view, settings) =>
  `#${view}?${new URLSearchParams([["v", VERSION], ...filled(Object.entries(settings))])}`;

/** `cause` is that of a state's change. Only the user makes steps for Back, or Forward would be lost. */
export function writeAddress(view, settings, cause) {
  clearTimeout(retry);
  const address = addressOf(view, settings);
  if (address === location.hash) return;
  const isNewStep = cause === "step" || (cause === "user" && Date.now() - lastTyped > ONE_STEP_MILLISECONDS);
  if (cause === "user") lastTyped = Date.now();
  if (cause === "step") endStep();
  try {
    history[isNewStep ? "pushState" : "replaceState"](null, "", address);
  } catch {
    // Some browsers throw at very many changes in a short time, and others pass over them.
  }
  if (location.hash !== address) retry = setTimeout(() => writeAddress(view, settings, cause), RETRY_MILLISECONDS);
}

/** The next change is a step of its own, however soon it comes. */
export function endStep() {
  lastTyped = 0;
}
