// The frame of the page: its views, the address, the language and the theme.
//
// A view has a `state` and an `element`. The frame calls its `open` after it has put a link's settings into the state,
// `translate` after a change of language, and, if it has one, `recover` when a server that was gone is back.

import { endStep, readAddress, writeAddress } from "./address.js";
import { h, named, replace, translatePage, worded } from "./dom.js";
import { lang, say, setLanguage } from "./language.js";
import { loadKnown, whenServerIsBack } from "./server.js";
import { showBadges } from "./source.js";
import { areSame } from "./state.js";
import { settings } from "./storage.js";
import { CheckView } from "./views/check.js";
import { OddsView } from "./views/odds.js";
import { RollView } from "./views/roll.js";
import { LabView, SeriesView } from "./views/series.js";
import helpDe from "./words/help-de.js";
import helpEn from "./words/help-en.js";

const VIEWS = { roll: RollView, odds: OddsView, series: SeriesView, lab: LabView, check: CheckView };
const opened = new Map();
const links = new Map();
const help = h("aside", { class: "help", ...named("help") });
const holder = h("div");
let current = null;

const page = {
  /** With no settings, a view that was open before stays as it is. */
  go(name, given = null) {
    const kept = opened.get(name)?.state.settings ?? {};
    writeAddress(name, given ?? kept, "step");
    show(name, given ?? (opened.has(name) ? null : {}));
  },
};

function addView(name) {
  const view = new VIEWS[name](page);
  opened.set(name, view);
  holder.append(h("div", { id: `view-${name}` }, worded("h1", `view.${name}`, { class: "unseen" }), view.element));
  view.state.watch((_after, _before, cause) => name === current && writeAddress(name, view.state.settings, cause));
}

function show(name, given) {
  if (!opened.has(name)) addView(name);
  current = document.body.dataset.view = name;
  endStep();
  for (const [other, view] of opened) view.element.parentElement.hidden = other !== name;
  for (const [other, link] of links) link.ariaCurrent = other === name ? "page" : null;
  showHelp();
  if (!given) return;
  const view = opened.get(name);
  view.state.replace(given, "address");
  view.open();
}

function showAddress() {
  const { view, settings: given } = readAddress();
  const name = Object.hasOwn(VIEWS, view) ? view : "roll";
  const isAsLeft = opened.has(name) && areSame(opened.get(name).state.settings, given);
  show(name, isAsLeft ? null : given);
}

/** It is a step of its own, so Back brings back the text that it replaces. */
function tryExample(text) {
  page.go(current, { e: text });
  holder.querySelector(`#view-${current} form`).requestSubmit();
  scrollTo(0, 0);
}

function showHelp() {
  document.title = `${say(`view.${current}`)} · dicewerk`;
  if (help.dataset.shows === `${current} ${lang}`) return; // open topics stay open
  help.dataset.shows = `${current} ${lang}`;
  const example = ([text, meaning]) =>
    h("p", {}, h("button", { type: "button", class: "code", onclick: () => tryExample(text) }, text), " ", meaning);
  const topic = ([title, ...parts]) =>
    h(
      "details",
      {},
      h("summary", {}, title),
      parts.map((part) => (Array.isArray(part) ? example(part) : h("p", {}, part))),
    );
  replace(
    help,
    h("h2", {}, say("help")),
    h("div", { class: "topics" }, (lang === "de" ? helpDe : helpEn)[current].map(topic)),
  );
}

function showTheme() {
  const theme = settings.read().theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  document.documentElement.dataset.theme = theme;
  themeSwitch.ariaPressed = String(theme === "dark");
}

function switchTheme() {
  settings.change((old) => ({ ...old, theme: document.documentElement.dataset.theme === "dark" ? "light" : "dark" }));
  showTheme();
}

function showLanguage() {
  document.documentElement.lang = lang;
  languageSwitch.lang = lang === "de" ? "en" : "de";
  translatePage();
}

async function switchLanguage() {
  setLanguage(lang === "de" ? "en" : "de");
  showLanguage();
  showHelp();
  showBadges();
  await loadKnown();
  for (const view of opened.values()) view.translate();
}

const languageSwitch = worded("button", "otherLanguage", { type: "button", class: "quiet", onclick: switchLanguage });
const themeSwitch = h("button", { type: "button", class: "quiet theme", ...named("darkTheme"), onclick: switchTheme });

for (const name of Object.keys(VIEWS)) {
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (name !== current) page.go(name);
  };
  links.set(name, worded("a", `view.${name}`, { href: `#${name}`, onclick }));
}

addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.repeat && event.target === document.body) opened.get(current)?.onEnter?.();
});
whenServerIsBack(() => opened.forEach((view) => view.recover?.()));
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", showTheme);

replace(document.querySelector("nav"), [...links.values()]);
replace(document.querySelector(".switches"), languageSwitch, themeSwitch);
replace(document.querySelector("main"), holder, help);
showTheme();
showLanguage();
await loadKnown();
addEventListener("popstate", showAddress);
if (!current) showAddress();
