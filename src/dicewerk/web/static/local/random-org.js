// Fetching from RANDOM.ORG, one exchange at a time. Python says what to fetch, what it means, and how long to pause.

import { randomOrg as stored } from "../storage.js";
import { description } from "./downloads.js";

const LONGEST_REPLY = 1000;

async function reply({ get, time_out_seconds: seconds }) {
  const address = (await description()).random_org + get;
  const options = { redirect: "error", cache: "no-store", credentials: "omit", referrerPolicy: "no-referrer" };
  try {
    const response = await fetch(address, { ...options, signal: AbortSignal.timeout(1000 * seconds) });
    const text = (await response.text()).slice(0, LONGEST_REPLY);
    return { status: response.status, text, retry_after: response.headers.get("Retry-After") };
  } catch {
    return null;
  }
}

const keep = ({ pause }) => stored.change(() => ({ pause }));

export class RandomOrg {
  #exchange = null;
  #turn = Promise.resolve();

  /** `step` asks Python for the next step of an exchange. */
  constructor(step) {
    this.step = step;
  }

  /** The text that Python takes as `bits`: what the service gave, or why it gave nothing. It serves one request. */
  bits() {
    const asked = performance.now();
    const mine = this.#turn.then(() => this.#take(asked));
    this.#turn = mine.catch(() => {});
    return mine;
  }

  async #take(asked) {
    const isOwn = !this.#exchange;
    if (isOwn) {
      const state = { pause: stored.read().pause, replies: [], late: false };
      const first = await this.step(state);
      if (!first.get) return (keep(first), first.bits);
      this.#exchange = { state, waitSeconds: first.wait_seconds };
      this.#exchange.outcome = this.#finish(this.#exchange, first);
    }
    const exchange = this.#exchange;
    const left = 1000 * exchange.waitSeconds - (isOwn ? 0 : performance.now() - asked);
    const outcome = await Promise.race([exchange.outcome, new Promise((resolve) => setTimeout(resolve, left))]);
    if (outcome) {
      this.#exchange = null;
      return outcome.bits;
    }
    // The exchange goes on, and its bits serve the next request. If the page closes first, the pause holds off the next.
    const slow = await this.step({ pause: isOwn ? exchange.state.pause : null, replies: [], late: true });
    if (isOwn && !exchange.isOver) keep(slow);
    return slow.bits;
  }

  async #finish(exchange, first) {
    const { state } = exchange;
    let next = first;
    try {
      while (next.get) {
        state.replies.push(await reply(next));
        next = await this.step(state);
      }
      keep(next);
      return next;
    } finally {
      exchange.isOver = true;
      if (next.get || next.is_failure) this.#exchange = null; // the pause stands for a failure that came late
    }
  }
}
