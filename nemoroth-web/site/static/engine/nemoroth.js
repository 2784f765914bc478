// Nemoroth for any page, and for Node. nemoroth.d.ts, at the top of the site, describes it.

import { Lane } from "./lane.js";
import { compile, usualTableMemoryMb } from "./platform.js";
import { CANCELLED, NOT_LOADED } from "./runner.js";

/** @import { CallOptions, Refusal } from "../lib/types.js" */
/** @import { Job } from "./runner.js" */

/** Each search has its own hash table of 64 MiB. Mate tables have one worker, which keeps them. */
const SEARCHES_AT_ONCE = 4;

export class NemorothError extends Error {
  name = "NemorothError";

  /** @param {Refusal} refusal */
  constructor({ code, message, reason }) {
    super(message);
    this.code = code;
    this.reason = reason;
  }
}

/**
 * A misspelt option would otherwise do nothing.
 * @param {object} others
 */
function refuseOptions(others) {
  const [name] = Object.keys(others);
  if (name !== undefined) throw new TypeError(`unknown option \`${name}\``);
}

/**
 * JSON would turn NaN and Infinity into null, which asks for the default.
 * @param {string} name
 * @param {unknown} value
 */
function finite(name, value) {
  if (typeof value !== "number" || Number.isFinite(value)) return value;
  throw new NemorothError({ code: "bad_request", message: `field \`${name}\`: ${value} is no finite number` });
}

/**
 * @param {Lane} lane
 * @param {string} name
 * @param {string} request
 * @param {CallOptions} options
 * @returns {Promise<any>}
 */
function run(lane, name, request, { signal, progress } = {}) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    let isWanted = true;
    const leave = (/** @type {unknown} */ error) => {
      if (isWanted) lane.cancel(job);
      isWanted = false;
      reject(error);
    };
    const abort = () => leave(signal?.reason);
    /** @type {Job} */
    const job = {
      name,
      request,
      progress(soFar) {
        try {
          if (isWanted) progress?.(soFar);
        } catch (error) {
          leave(error);
        }
      },
      end({ result, error }) {
        signal?.removeEventListener("abort", abort);
        if (error) reject(new NemorothError(error));
        else resolve(result);
      },
    };
    signal?.addEventListener("abort", abort, { once: true });
    lane.add(job);
  });
}

export class Nemoroth {
  /** @type {Promise<(name: string) => Lane> | undefined} */
  #loading;
  /** @type {Lane[]} */
  #lanes = [];
  #isClosed = false;
  #tableMemoryMb;

  constructor({ tableMemoryMb = usualTableMemoryMb(), ...others } = {}) {
    refuseOptions(others);
    if (!(tableMemoryMb >= 1 && tableMemoryMb <= 2048)) throw new RangeError("tableMemoryMb must be from 1 to 2048");
    this.#tableMemoryMb = tableMemoryMb;
  }

  /**
   * @param {string} name
   * @param {object} request
   * @param {CallOptions} [options]
   */
  async call(name, request = {}, { signal, progress, ...others } = {}) {
    refuseOptions(others);
    const json = JSON.stringify(request, finite);
    // After a failure, the next call tries again.
    this.#loading ??= this.#load().catch((error) => {
      this.#loading = undefined;
      throw error;
    });
    const laneOf = await this.#loading;
    this.#refuseIfClosed();
    return run(laneOf(name), name, json, { signal, progress });
  }

  close() {
    this.#isClosed = true;
    for (const lane of this.#lanes.splice(0)) lane.close();
  }

  #refuseIfClosed() {
    if (this.#isClosed) throw new NemorothError(CANCELLED);
  }

  async #load() {
    const module = await compile().catch(() => Promise.reject(new NemorothError(NOT_LOADED)));
    this.#refuseIfClosed();
    const start = { module, tableMemoryMb: this.#tableMemoryMb };
    const lanes = { quick: new Lane(start, 1), search: new Lane(start, SEARCHES_AT_ONCE), table: new Lane(start, 1) };
    this.#lanes = Object.values(lanes);
    /** @type {Map<string, keyof typeof lanes>} */
    const costs = new Map(Object.entries(await run(lanes.quick, "costs", "")));
    // The handlers refuse a name that they do not know.
    return (/** @type {string} */ name) => lanes[costs.get(name) ?? "quick"];
  }
}
