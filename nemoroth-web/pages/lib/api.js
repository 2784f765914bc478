// Calls to the handlers, as the pages make them.

import { clearNotice, isPassing, showError } from "./notice.js";
import { send } from "./transport.js";

/** @import { CallOptions, Refusal, Send } from "./types.js" */

/** A refusal, with a message for the user. */
export class ApiError extends Error {
  /** @param {Refusal} error */
  constructor({ code, message, reason }) {
    super(message);
    this.code = code;
    this.reason = reason;
  }
}

/** Most pages are gone this soon after the user asks for another. */
const LEAVING_MS = 2000;

let leavingUntil = 0;
const pageLife = new AbortController();

/** Ends all work when the page is left. An element in someone's article does not, since that page is not its own. */
export function tieWorkToPage() {
  addEventListener("beforeunload", () => (leavingUntil = performance.now() + LEAVING_MS));
  addEventListener("pagehide", () => pageLife.abort());
  // A page that the browser kept asleep has lost its work, but has saved all else.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}

/**
 * Firefox breaks off a page's loads as soon as it starts for another page, well before `pagehide`.
 * That is no lost connection, so the call waits, and is sent again if the page has stayed.
 * @type {Send}
 */
async function sendDespiteLeaving(name, request, options) {
  const sentAt = performance.now();
  const reply = await send(name, request, options);
  if (reply.error?.code !== "unreachable" || sentAt >= leavingUntil) return reply;
  await new Promise((resolve) => setTimeout(resolve, leavingUntil - performance.now()));
  return sendDespiteLeaving(name, request, options);
}

let wasAnswered = true;

/** Whether the last call got through. */
export const isConnected = () => wasAnswered;

/**
 * Calls a handler. Aborting the signal cancels its work, and rejects with an `AbortError` that needs no catching.
 * @param {string} name
 * @param {object} request
 * @param {CallOptions} options
 * @returns {Promise<any>}
 */
export async function call(name, request, { signal, progress } = {}) {
  const heard = (/** @type {Refusal | undefined} */ error = undefined) => {
    signal?.throwIfAborted();
    wasAnswered = error?.code !== "unreachable";
    if (error) throw new ApiError(error);
    clearNotice("connection");
  };
  const report = (/** @type {unknown} */ soFar) => {
    heard();
    progress?.(soFar);
  };
  const { result, error } = await sendDespiteLeaving(name, request, { signal, progress: report });
  heard(error);
  return result;
}

const RETRY_MS = 3000;

/**
 * A call that the page cannot go on without. While it gets no answer, it says so and tries again.
 * @type {typeof call}
 */
export async function insist(name, request, options = {}) {
  for (;;) {
    try {
      return await call(name, request, options);
    } catch (error) {
      if (!isPassing(error)) throw error;
      await new Promise((resolve) => {
        showError(error, () => resolve(undefined));
        setTimeout(resolve, RETRY_MS);
      });
    }
  }
}

/** What work rejects with when its `Latest` cancels it. */
export const CANCELLED = new DOMException("The operation was aborted.", "AbortError");

/** Work of which only the latest matters. Leaving the page cancels it too. */
export class Latest {
  #controller = new AbortController();

  constructor() {
    pageLife.signal.addEventListener("abort", () => this.cancel());
  }

  /** Cancels the work before, and returns the signal for the next. */
  start() {
    this.cancel();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }

  cancel() {
    this.#controller.abort(CANCELLED);
  }
}
