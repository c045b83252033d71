// The site's large files: fetched once, with progress, and checked against the site's description.
//
// The page keeps them, so that a new worker needs no network.

import { unreachable } from "../refusal.js";

const STALL_MILLISECONDS = 30_000;
const PAGE = new URL(".", document.baseURI); // paths in the description start here

/** The downloads under way, each with its `part` of the product, its `bytes` and how many have `arrived`. */
export const running = new Set();
/** It tells of each `change`, and when a download that had failed is `mended`. */
export const progress = new EventTarget();
const fetchedBefore = new Set();
let lastArrival = 0;

const addressOf = (path) => new URL(path, PAGE).href;

/** `make` runs once for each key, and again after a failure. */
function remembered(make) {
  const made = new Map();
  return (key) => {
    if (!made.has(key)) {
      made.set(key, make(key));
      made.get(key).catch(() => made.delete(key));
    }
    return made.get(key);
  };
}

function noteArrival() {
  lastArrival = performance.now();
  progress.dispatchEvent(new Event("change"));
}

async function isWhole(content, { bytes, sha256 }) {
  if (!sha256) return true;
  if (content.byteLength !== bytes) return false;
  if (!crypto.subtle) return true; // browsers keep it from pages without HTTPS
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") === sha256;
}

async function readAll(response, download) {
  const reader = response.body.getReader();
  const chunks = [];
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    chunks.push(next.value);
    download.arrived += next.value.length;
    noteArrival();
  }
  const content = new Uint8Array(download.arrived);
  chunks.reduce((place, chunk) => (content.set(chunk, place), place + chunk.length), 0);
  return content;
}

/** `file` is an entry of the description, or has only a `path`. */
async function fetchWhole(file, part) {
  const download = { part, bytes: file.bytes ?? 0, arrived: 0 };
  const stop = new AbortController();
  // A download that only waits for its turn behind others has not stalled.
  const watch = setInterval(() => performance.now() - lastArrival > STALL_MILLISECONDS && stop.abort(), 1000);
  const cache = fetchedBefore.has(file.path) ? "reload" : "default"; // the browser may have kept the damaged copy
  fetchedBefore.add(file.path);
  running.add(download);
  noteArrival();
  let isGone = false;
  try {
    const response = await fetch(addressOf(file.path), { cache, signal: stop.signal });
    isGone = response.status === 404 || response.status === 410;
    if (!response.ok) throw new Error(`${file.path} has status ${response.status}.`);
    const content = await readAll(response, download);
    if (!(await isWhole(content, file))) throw new Error(`${file.path} is damaged.`);
    if (cache === "reload") progress.dispatchEvent(new Event("mended"));
    return content;
  } catch (error) {
    console.warn(error);
    throw unreachable(isGone ? "downloadGone" : "downloadFailed");
  } finally {
    clearInterval(watch);
    running.delete(download);
    progress.dispatchEvent(new CustomEvent("change", { detail: download }));
  }
}

const json = remembered(async (path) => {
  const content = await fetchWhole({ path }, "python");
  return new Response(content).json().catch(() => Promise.reject(unreachable("downloadFailed")));
});

export const description = () => json(document.querySelector('meta[name="dicewerk-site"]').content);
export const known = () => json(new URL("../known.json", import.meta.url).href);

async function listed(path, part) {
  const { files } = await description();
  return fetchWhole(files.find((file) => file.path === path) ?? { path }, part);
}

export const pyodideAddress = async (name) => addressOf((await description()).pyodide + name);

export const pyodideFile = remembered(async (name) => listed((await description()).pyodide + name, "python"));

export const packageArchive = remembered(async (name) =>
  listed((await description()).packages[name].path, name === "dicewerk" ? "python" : name),
);

export const chartLibrary = remembered(async () => {
  const path = `${(await description()).page}vega.js`;
  await listed(path, "charts"); // the script element then finds it in the browser's cache
  return addressOf(path);
});
