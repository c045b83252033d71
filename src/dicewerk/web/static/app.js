// The static site as an app: it registers the service worker, says when no network is needed, and offers to install
// and to update. Only the built site loads this module.

import { announce, button, h, named, replace, worded } from "./dom.js";
import { say } from "./language.js";
import { started } from "./server.js";

const FIRST_RETRY_MILLISECONDS = 20000;
const SCOPE = new URL(".", location.href).href;
const VERSION = document.querySelector('meta[name="dicewerk-app"]').content;

const status = h("p", { class: "row" });
const licenses = worded("a", "appLicenses", { href: "licenses/README.txt", rel: "license", target: "_blank" });
const footer = h("footer", { class: "app row hint" }, status, licenses);
const reloadButton = () => button("appReload", () => location.reload(), "link");
let registration = null;
let retryMilliseconds = FIRST_RETRY_MILLISECONDS;
let retryTimer;

/** The state is the key of its words. False if it was shown already. */
function show(state, action = null) {
  if (footer.dataset.state === state) return false;
  footer.dataset.state = state;
  replace(status, worded("span", state), action);
  return true;
}

function offerUpdate() {
  if (!show("appOutdated", reloadButton())) return;
  const close = h("button", { type: "button", ...named("appLater"), onclick: () => toast.remove() }, "×");
  const toast = h("div", { class: "toast update" }, worded("span", "appOutdated"), reloadButton(), close);
  document.body.append(toast);
  announce(say("appOutdated"));
}

function offerInstall(event) {
  event.preventDefault(); // the browser's own banner would cover the button that rolls
  const install = () => {
    withdrawInstall();
    event.prompt();
  };
  withdrawInstall();
  footer.append(button("appInstall", install, "quiet install"));
}

const withdrawInstall = () => footer.querySelector(".install")?.remove();

/** Chromium and Safari decide by themselves. Firefox would ask the user. */
function askForLastingStorage() {
  if (/^(Google|Apple)/.test(navigator.vendor)) navigator.storage?.persist?.().catch(console.warn);
}

function showUnsaved() {
  show("appUnsaved", button("appResume", save, "link"));
  clearTimeout(retryTimer);
  retryTimer = setTimeout(save, retryMilliseconds);
  retryMilliseconds *= 2;
}

function showReport({ data: { version, isComplete } }) {
  if (!isComplete) return showUnsaved();
  // After a forced reload, the page has passed the worker by, and may be the newer of the two.
  if (version !== VERSION) return navigator.serviceWorker.controller && offerUpdate();
  if (show("appReady")) askForLastingStorage();
}

const askForReport = () => registration?.active?.postMessage("report");

/** A failed update needs no words, since the present version goes on working. */
function watchInstalling() {
  const worker = registration.installing;
  if (!worker) return;
  if (!registration.active) show("appSaving");
  worker.onstatechange = () => {
    if (worker.state === "activated") askForReport();
    if (worker.state === "redundant" && !registration.active) showUnsaved();
  };
}

/** Stores the site, goes on with a download that broke off, or looks for a new version. */
async function save() {
  clearTimeout(retryTimer);
  try {
    // A registration is found at once, while registering would wait for an update that is under way.
    const found = await navigator.serviceWorker.getRegistration(SCOPE);
    const isSaved = found?.scope === SCOPE && found.active;
    registration = isSaved ? found : await navigator.serviceWorker.register("sw.js", { updateViaCache: "none" });
    registration.onupdatefound = watchInstalling;
    watchInstalling();
    askForReport();
    if (isSaved) registration.update().catch(() => {}); // it fails whenever there is no network
  } catch (error) {
    if (error instanceof TypeError) showUnsaved();
    else show("appOnlineOnly");
  }
}

document.body.append(footer);
addEventListener("beforeinstallprompt", offerInstall);
addEventListener("appinstalled", withdrawInstall);

if (navigator.serviceWorker && navigator.locks) {
  // The service worker keeps a version's files for as long as some tab holds this lock.
  navigator.locks
    .request(`dicewerk ${SCOPE} ${VERSION}`, { mode: "shared" }, () => new Promise(() => {}))
    .catch(console.warn);
  await started; // until then, the first roll needs the network and the processor
  navigator.serviceWorker.onmessage = showReport;
  navigator.serviceWorker.oncontrollerchange = askForReport;
  addEventListener("online", save);
  document.addEventListener("visibilitychange", () => document.hidden || save());
  save();
} else {
  show("appOnlineOnly");
}
