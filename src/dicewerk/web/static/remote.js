// Talking to dicewerk's server.

import { lang } from "./language.js";
import { Refusal, unreachable } from "./refusal.js";

const RETRY_MILLISECONDS = 1500;
const onBack = [];
let isWaiting = false;
let about = null;

export const awaitingWords = "awaitingServer";
export const started = Promise.resolve();
export const chartLibraryAddress = async () => "ui/vega.js";
export const whenBack = (action) => onBack.push(action);

async function waitForServer() {
  if (isWaiting) return;
  isWaiting = true;
  do await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
  while (!(await knownIn(lang).catch(() => false)));
  isWaiting = false;
  for (const action of onBack) action();
}

async function reaching(signal, exchange) {
  try {
    return await exchange();
  } catch (error) {
    if (error instanceof Refusal || signal?.aborted) throw error;
    waitForServer();
    throw unreachable("offline");
  }
}

async function post(route, body, signal) {
  const headers = { "Content-Type": "application/json", "Accept-Language": lang, "Dicewerk-Audience": "page" };
  const response = await fetch(route, { method: "POST", headers, body: JSON.stringify(body), signal });
  if (!response.ok) throw new Refusal((await response.json()).error);
  return response;
}

const get = (route) => reaching(null, async () => (await fetch(route)).json());

export async function knownIn(language) {
  const [found, { presets }] = await Promise.all([about ?? get("api/about"), get(`api/presets?lang=${language}`)]);
  return { about: (about = found), presets };
}

/** `read` gets the response, and returns what the caller wants of it. */
export const send = (route, body, signal, read) => reaching(signal, async () => read(await post(route, body, signal)));

/** The answer is one JSON document a line: some with the progress, and then the result. */
export const sendWithProgress = (route, body, signal, onProgress) =>
  send(route, body, signal, async (response) => {
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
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
