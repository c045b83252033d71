// The service worker of the static site. The builder puts `SITE` in front: the version, the text of index.html, and the
// SHA-256 of every other file by its path. So this one file settles what belongs to a version.
//
// Each version has a cache of its own. The start page goes in last, and marks the cache as complete.

const SCOPE = registration.scope;
const PREFIX = `dicewerk ${SCOPE} `; // caches and locks belong to the whole host, which may have other sites
const OWN = PREFIX + SITE.version; // app.js holds a lock of this name for as long as a tab shows the version
const PARALLEL_DOWNLOADS = 3;

const cacheNames = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));
const isComplete = async (cacheName) => Boolean(await caches.match(SCOPE, { cacheName }));
const addressOf = (path) => new URL(path, SCOPE).href;
const isStartPage = (path) => path === "" || path === "index.html";

/** Null if the address is outside the site. */
const pathOf = (url) => (url.startsWith(SCOPE) ? url.slice(SCOPE.length).replace(/[?#].*/, "") : null);

/** The workers of two versions can run at once, and one must not delete what the other is filling. */
const exclusively = (work) => navigator.locks.request(`${PREFIX}caches`, work);

async function fromAnyVersion(url) {
  for (const cacheName of await cacheNames()) {
    const response = await caches.match(url, { cacheName });
    if (response) return response;
  }
}

/** A copy without the traces of redirects and queries, or null if the content is not the expected one. */
async function verified(response, sha256) {
  if (!response?.ok) return null;
  const content = await response.arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  if (Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") !== sha256) return null;
  const type = response.headers.get("Content-Type") ?? "application/octet-stream";
  return new Response(content, { headers: { "Content-Type": type, "Content-Length": content.byteLength } });
}

async function obtain(url, sha256) {
  const sources = [
    () => fromAnyVersion(url),
    () => fetch(url, { cache: "force-cache" }), // the page has fetched the largest files already
    () => fetch(`${url}?${sha256}`, { cache: "no-store" }), // the query gets past a proxy's stale copy
  ];
  for (const source of sources) {
    const response = await source()
      .then((found) => verified(found, sha256))
      .catch(() => null);
    if (response) return response;
  }
  throw new Error(`${url} is missing or damaged.`);
}

/** Stores the files that are missing. If one fails, the others are kept for the next try. */
async function fill() {
  const cache = await caches.open(OWN);
  const stored = new Set((await cache.keys()).map((request) => request.url));
  const missing = Object.keys(SITE.files).filter((path) => !stored.has(addressOf(path)));
  const failures = [];
  const download = async () => {
    for (let path; (path = missing.pop()); ) {
      await obtain(addressOf(path), SITE.files[path])
        .then((response) => cache.put(addressOf(path), response))
        .catch((error) => failures.push(error));
    }
  };
  await Promise.all(Array.from({ length: PARALLEL_DOWNLOADS }, download));
  if (failures.length) throw failures[0];
  if (stored.has(SCOPE)) return;
  await cache.put(SCOPE, new Response(SITE.page, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
}

/** Deletes the versions that no tab shows. What a broken update left is kept for its next try, or dropped. */
async function tidy({ keepsUnfinished }) {
  if (registration.installing || registration.waiting) return;
  const tabs = (await clients.matchAll({ includeUncontrolled: true })).filter((tab) => isStartPage(pathOf(tab.url)));
  const locks = (await navigator.locks.query()).held.filter((lock) => lock.name.startsWith(PREFIX));
  const shown = locks.map((lock) => lock.name).filter((name) => name !== `${PREFIX}caches`);
  if (shown.length < tabs.length) return; // a tab is loading, and has not yet named its version
  for (const name of await cacheNames()) {
    if (name === OWN || shown.includes(name)) continue;
    if (!keepsUnfinished || (await isComplete(name))) await caches.delete(name);
  }
}

/** The browser, or another site of the host, may have emptied the cache: then it is filled again. */
async function report(tab) {
  if (!(await isComplete(OWN))) await exclusively(fill).catch(console.warn);
  tab.postMessage({ version: SITE.version, isComplete: await isComplete(OWN) });
  await exclusively(() => tidy({ keepsUnfinished: true }));
}

/** A path in files/ holds a hash of its content, so the tab of another version can be given its own files. */
async function respond(request, path) {
  const url = addressOf(path);
  const own = await caches.match(url, { cacheName: OWN });
  return own ?? (path.startsWith("files/") ? await fromAnyVersion(url) : null) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(exclusively(fill).then(() => void skipWaiting())));

addEventListener("activate", (event) => {
  event.waitUntil(clients.claim());
  exclusively(() => tidy({ keepsUnfinished: false })); // not waited for, since requests wait for the activation
});

addEventListener("message", (event) => event.waitUntil(report(event.source)));

addEventListener("fetch", (event) => {
  const { request } = event;
  const path = pathOf(request.url);
  if (request.method !== "GET" || path === null) return;
  if (!isStartPage(path) && !path.startsWith("files/") && !Object.hasOwn(SITE.files, path)) return;
  event.respondWith(respond(request, isStartPage(path) ? "" : path).catch(() => fetch(request)));
});
