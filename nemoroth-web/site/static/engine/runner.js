// One worker, as its owner sees it.

import { newFlag, raise } from "./flag.js";
import { startThread } from "./platform.js";

/** @import { Flag } from "./flag.js" */
/** @import { Thread } from "./platform.js" */
/** @import { Refusal, Reply } from "../lib/types.js" */

/** @typedef {{name: string, request: string, progress: (soFar: any) => void, end: (reply: Reply) => void}} Job */
/** @typedef {{module: WebAssembly.Module, tableMemoryMb: number}} Start */

export const NOT_LOADED = { code: "unreachable", message: "the engine could not be loaded; check the connection, or reload the page" };
export const CANCELLED = { code: "cancelled", message: "the work was cancelled" };
const NO_MEMORY = { code: "over_limit", message: "this device has too little memory for that" };

/** A worker that has not heeded its flag by then is ended, and loses its caches. */
const GRACE_MS = 500;

export class Runner {
  /** @type {Job | undefined} */
  job;
  isStopping = false;
  hasEnded = false;
  /** @type {Flag | undefined} */
  #flag;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #deadline;
  /** @type {Promise<Thread>} */
  #thread;
  #onFree;

  /**
   * @param {Start} start
   * @param {() => void} onFree called when its job or its life is over
   */
  constructor(start, onFree) {
    this.#onFree = onFree;
    this.#thread = startThread((json) => this.#hear(JSON.parse(json)), () => this.end(NOT_LOADED));
    this.#tell((thread) => thread.send(start));
  }

  /** @param {Job} job */
  run(job) {
    const flag = newFlag();
    this.job = job;
    this.#flag = flag;
    this.#tell((thread) => {
      thread.keepAlive(true);
      thread.send({ name: job.name, request: job.request, flag });
    });
  }

  stop() {
    this.isStopping = true;
    if (this.#flag) raise(this.#flag);
    this.#deadline = setTimeout(() => this.end(CANCELLED), GRACE_MS);
  }

  /** @param {Refusal} error for the job in hand */
  end(error) {
    this.hasEnded = true;
    this.#tell((thread) => thread.end());
    this.#finish({ error });
  }

  /** @param {(thread: Thread) => void} action */
  #tell(action) {
    this.#thread.then(action).catch(() => this.hasEnded || this.end(NOT_LOADED));
  }

  /** @param {Reply & {progress?: unknown, panic?: string, exhausted?: true}} message */
  #hear(message) {
    if (this.hasEnded) return;
    if (message.progress) this.job?.progress(message.progress);
    else if (message.panic) this.end({ code: "internal", message: `the engine failed: ${message.panic}` });
    else if (message.exhausted) this.end(NO_MEMORY);
    // The limit may have been the device's memory, which only a new worker gives back.
    else if (message.error?.code === "over_limit") this.end(message.error);
    else this.#finish(message);
  }

  /** @param {Reply} reply */
  #finish(reply) {
    const { job } = this;
    clearTimeout(this.#deadline);
    // This also frees a blob's address.
    if (this.#flag) raise(this.#flag);
    this.job = undefined;
    this.#flag = undefined;
    this.isStopping = false;
    this.#tell((thread) => thread.keepAlive(false));
    job?.end(reply);
    this.#onFree();
  }
}
