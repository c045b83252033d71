// Asking Python, which does all the dice mathematics. The views do not know whether it runs on a server or in a worker.

import { backend } from "./backend.js";
import { lang } from "./language.js";
import { Refusal } from "./refusal.js";

export { Refusal, refusal } from "./refusal.js";
export const { awaitingWords, chartLibraryAddress, started } = backend;

export const ask = (route, options, signal) =>
  backend.send(route, { ...options, lang }, signal, (response) => response.json());
export const askForFile = (route, options) =>
  backend.send(route, { ...options, lang }, null, (response) => response.blob());
export const askWithProgress = (route, options, signal, onProgress) =>
  backend.sendWithProgress(route, { ...options, lang }, signal, onProgress);

/** Lets only the newest of a run of requests count, in whatever order their answers arrive. */
export class Newest {
  #controller = new AbortController();

  cancel() {
    this.#controller.abort();
  }

  /** `work` gets a signal, and must call `signal.throwIfAborted()` after each wait. */
  async run(work, onRefusal) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    try {
      await work(signal);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      onRefusal(error);
    }
  }
}

/** What Python says once: its defaults, and the presets in the present language. */
export const known = { about: null, presets: [] };

export async function loadKnown() {
  const asked = lang;
  const found = await backend.knownIn(asked).catch(() => null); // the next request of a view will say what is wrong
  if (found && asked === lang) Object.assign(known, found);
}

const onBack = [];
export const whenServerIsBack = (action) => onBack.push(action);

backend.whenBack(async () => {
  await loadKnown();
  for (const action of onBack) action();
});
