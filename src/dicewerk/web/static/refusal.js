// The error that a view shows in place of a result.

import { lang, say } from "./language.js";

/** It has the fields of Python's error. Its message follows the language, from `messages` or a key of `words`. */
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
  new Refusal({ code: "invalid", words: [key, values], suggestions: [], ...fields });

/** Nothing is wrong with the request, but nobody is there to answer it. Views ask again when somebody is. */
export const unreachable = (key) => refusal(key, {}, { code: "offline" });
