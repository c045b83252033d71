// Talking to the server, which does all the dice mathematics.

import { lang, say } from "./language.js";

const RETRY_MILLISECONDS = 1500;
const onServerBack = [];
let isWaitingForServer = false;

/** It has the fields of the server's error. Its message follows the language, from `messages` or a key of `words`. */
export class Refusal extends Error {
  #message;

  constructor({ message, ...fields }) {
    super();
    Object.assign(this, fields);
    this.#message = message;
  }

  get message() {
    return this.words ? say(...this.words) : (this.messages?.[lang] ?? this.#message);
  }
}

export const refusal = (key, values, fields = {}) =>
  new Refusal({ code: key === "offline" ? key : "invalid", words: [key, values], suggestions: [], ...fields });

export const whenServerIsBack = (action) => onServerBack.push(action);

async function waitForServer() {
  if (isWaitingForServer) return;
  isWaitingForServer = true;
  do await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
  while (!(await loadKnown()));
  isWaitingForServer = false;
  for (const action of onServerBack) action();
}

async function reaching(signal, exchange) {
  try {
    return await exchange();
  } catch (error) {
    if (error instanceof Refusal || signal?.aborted) throw error;
    waitForServer();
    throw refusal("offline");
  }
}

async function send(route, options, signal) {
  const headers = { "Content-Type": "application/json", "Accept-Language": lang, "Dicewerk-Audience": "page" };
  const response = await fetch(route, { method: "POST", headers, body: JSON.stringify({ ...options, lang }), signal });
  if (!response.ok) throw new Refusal((await response.json()).error);
  return response;
}

export const ask = (route, options, signal) =>
  reaching(signal, async () => (await send(route, options, signal)).json());
export const askForFile = (route, options) => reaching(null, async () => (await send(route, options)).blob());
export const get = (route) => reaching(null, async () => (await fetch(route)).json());

/** The answer is one JSON document a line: some with the progress, and then the result. */
export const askWithProgress = (route, options, signal, onProgress) =>
  reaching(signal, async () => {
    const reader = (await send(route, options, signal)).body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      const lines = part.value.split("\n");
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop();
      for (const message of lines.map((line) => JSON.parse(line))) {
        if (message.error) throw new Refusal(message.error);
        if (!("progress" in message)) return message;
        onProgress(message.progress);
      }
    }
    throw new Error("The answer broke off.");
  });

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

/** What the server says once: its defaults, and the presets in the present language. */
export const known = { about: null, presets: [] };

/** False if the server is gone. */
export async function loadKnown() {
  const asked = lang;
  try {
    const [about, { presets }] = await Promise.all([known.about ?? get("api/about"), get(`api/presets?lang=${lang}`)]);
    if (asked === lang) Object.assign(known, { about, presets });
    return true;
  } catch {
    return false; // the next request of a view will say so
  }
}
