// Answering the page's requests with no server, by Python in two workers.
//
// The quick one rolls and outlines, and needs no large package. So a roll never waits for the heavy one's odds.

import { Refusal, refusal, unreachable } from "../refusal.js";
import { chartLibrary, known, packageArchive, progress } from "./downloads.js";
import { Lane } from "./lane.js";
import { Notice } from "./notice.js";
import { Lost } from "./python.js";
import { RandomOrg } from "./random-org.js";

const NEEDS_MORE = 424;
const HEAD_START_MILLISECONDS = 1000; // the first roll and its animation have the processor to themselves

const notice = new Notice(() => (!isReady && !failure) || quick.keepsUserWaiting || heavy.keepsUserWaiting, retry);
const quick = new Lane(() => notice.show());
const heavy = new Lane(() => notice.show(), warmUp);
const randomOrg = new RandomOrg((state) => quick.run((python) => python.call({ action: "randomOrg", state })));
const onBack = [];
let isReady = false;
let failure = null;
let markStarted;

export const awaitingWords = "awaitingPython";
export const whenBack = (action) => onBack.push(action);
export const started = new Promise((resolve) => (markStarted = resolve));

async function warmUp(python) {
  await python.install(["flint", "numpy"]);
  await python.call({ action: "warmUp", kind: "heavy" });
}

/** A failure to load is shown for the whole page, besides going to whoever asked. */
async function reporting(work) {
  try {
    return await work;
  } catch (error) {
    if (error.code === "offline") {
      notice.failure = failure = error.words[0];
      if (!isReady) document.documentElement.dataset.python = "failed";
    }
    throw error;
  }
}

/** One after another, so that a slow connection is free for what a view asks for meanwhile. */
async function downloadTheRest() {
  await packageArchive("flint");
  await chartLibrary();
  await packageArchive("numpy");
  await packageArchive("calamine");
}

async function loadAll(isRetry) {
  await Promise.all([known(), quick.prepare()]);
  isReady = true;
  document.documentElement.dataset.python = "ready";
  notice.show();
  if (isRetry) for (const action of onBack) action();
  do await new Promise((resolve) => setTimeout(resolve, HEAD_START_MILLISECONDS));
  while (quick.isBusy);
  await quick.run((python) => python.call({ action: "warmUp", kind: "quick" }));
  // The service worker comes last, so that it finds these files in the browser's cache.
  await downloadTheRest().finally(markStarted);
  await heavy.prepare();
}

async function load() {
  const isRetry = Boolean(failure);
  if (!isReady) document.documentElement.dataset.python = "loading";
  notice.failure = failure = null;
  try {
    await reporting(loadAll(isRetry));
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof Lost)) throw error;
  }
}

function retry() {
  // After an update of the site, only a new page knows where the files are.
  if (failure === "downloadGone") location.reload();
  else load();
}

export async function knownIn(language) {
  const { about, presets } = await reporting(known());
  return { about, presets: presets[language] };
}

export const chartLibraryAddress = () => reporting(quick.prepare().then(chartLibrary));

/** Python tells what a request lacks, and is asked again once that is there. */
async function answer(route, body, signal, onProgress) {
  const { routes, out_of_memory: outOfMemory, failed } = await known();
  const { kind, seconds, timeout } = routes[route];
  const message = { action: "answer", route, body: JSON.stringify(body) };
  const isQuick = kind === "quick";
  const needs = [];
  const refuseIfLost = (error) => {
    if (!(error instanceof Lost)) throw error;
    if (error.cause === "stack") throw refusal("tooDeepForBrowser", {}, { code: "limit" });
    throw new Refusal({ timeout, memory: outOfMemory }[error.cause] ?? failed);
  };
  for (;;) {
    const lane = isQuick && !needs.length ? quick : heavy;
    const work = (python) => python.call(message, seconds, (share) => signal?.aborted || onProgress?.(share));
    const isUrgent = isQuick && lane === heavy;
    const { status, type, content } = await lane.run(work, { needs, signal, isUrgent }).catch(refuseIfLost);
    const response = new Response(content, { headers: { "Content-Type": type } });
    if (status === 200) return response;
    const refused = await response.json();
    if (status !== NEEDS_MORE) throw new Refusal(refused.error);
    const packages = refused.needs.filter((name) => name !== "random.org");
    if (packages.some((name) => needs.includes(name))) throw unreachable("cannotStart");
    needs.push(...packages);
    if (refused.needs.includes("random.org")) message.bits = await randomOrg.bits().catch(refuseIfLost);
  }
}

export async function send(route, body, signal, read, onProgress) {
  const response = await reporting(answer(route, body, signal, onProgress));
  if (failure && !isReady) load(); // this request has got Python to start after all
  return read(response);
}

export const sendWithProgress = (route, body, signal, onProgress) =>
  send(route, body, signal, (response) => response.json(), onProgress);

progress.addEventListener("mended", () => failure && isReady && load());
addEventListener("online", () => failure && load());
load();
