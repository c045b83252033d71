// The stored favourites, and the changes to them. Each change can be undone, whatever has happened since.

import { say } from "../language.js";
import { areSame } from "../state.js";
import { favourites } from "../storage.js";
import { offerUndo } from "../undo.js";

export const isNameUsed = (name) => favourites.read().some((entry) => entry.name === name);

export function freeName(wanted) {
  let name = wanted;
  for (let number = 2; isNameUsed(name); number++) name = `${wanted} (${number})`;
  return name;
}

const isSame = (one, other) => one.name === other.name && areSame(one.settings, other.settings);
const isStored = (entry) => favourites.read().some((other) => isSame(entry, other));
const swap = (old, entry) => favourites.change((all) => all.map((other) => (isSame(old, other) ? entry : other)));

export class FavouriteList {
  #lost = []; // what was removed or replaced since the page was opened, each with its place among the rows

  constructor(onChange) {
    this.onChange = onChange;
  }

  /** Each has an `entry`. Lost ones have an `offer` too, and keep their row, so that no other slides under a finger. */
  get rows() {
    const rows = favourites.read().map((entry) => ({ entry }));
    for (const lost of this.#lost) rows.splice(lost.place, 0, lost);
    return rows;
  }

  save(entry) {
    const old = favourites.read().find(({ name }) => name === entry.name);
    if (!old) favourites.change((all) => [...all, entry]);
    else if (!isSame(old, entry)) {
      swap(old, entry);
      this.#lose(old, this.rows.length, "favouriteReplaced", () => swap(entry, old));
    }
    this.onChange();
  }

  remove(entry) {
    const place = this.rows.findIndex((row) => !row.offer && isSame(row.entry, entry));
    if (place >= 0) {
      favourites.change((all) => all.filter((other) => !isSame(entry, other)));
      this.#lose(entry, place, "favouriteRemoved");
    }
    this.onChange();
  }

  rename(entry, name) {
    const renamed = { ...entry, name };
    swap(entry, renamed);
    offerUndo(
      () => say("favouriteRenamed", { old: entry.name, name }),
      () => {
        swap(renamed, { ...entry, name: freeName(entry.name) });
        this.onChange();
      },
    );
    this.onChange();
  }

  /** If its name has been given to another since, both stay. */
  restore(lost) {
    const place = this.rows.slice(0, this.rows.indexOf(lost)).filter((row) => !row.offer).length;
    const entry = { ...lost.entry, name: freeName(lost.entry.name) };
    if (!isStored(lost.entry)) favourites.change((all) => [...all.slice(0, place), entry, ...all.slice(place)]);
    this.#lost = this.#lost.filter((other) => other !== lost);
    lost.offer.withdraw();
    this.onChange();
  }

  #lose(entry, place, wordsKey, swapBack) {
    const lost = { entry, place };
    lost.offer = offerUndo(
      () => say(wordsKey, { name: entry.name }),
      () => {
        swapBack?.();
        this.restore(lost);
      },
    );
    this.#lost = [...this.#lost, lost].sort((one, other) => one.place - other.place);
  }
}
