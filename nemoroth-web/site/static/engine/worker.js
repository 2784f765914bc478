// Runs the WebAssembly module, one call at a time. site/src/worker.rs is the other side.

import { watch } from "./flag.js";
import { joinOwner } from "./platform.js";

/** @import { Flag } from "./flag.js" */

/** @typedef {{module: WebAssembly.Module, tableMemoryMb: number}} Start */
/** @typedef {{name: string, request: string, flag: Flag}} Call */
/** @typedef {{memory: WebAssembly.Memory, start: (tableMemoryMb: number) => number, call: (api: number, name: number, request: number) => void}} Exports */

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** @type {Exports} */
let wasm;
let api = 0;
let incoming = new Uint8Array();
let isStopped = () => false;

/**
 * @param {number} address which arrives as a signed number
 * @param {number} length
 */
const bytesAt = (address, length) => new Uint8Array(wasm.memory.buffer, address >>> 0, length);

const host = {
  milliseconds: () => performance.now(),
  is_stopped: () => isStopped(),
  receive: (/** @type {number} */ address) => bytesAt(address, incoming.length).set(incoming),
  send: (/** @type {number} */ address, /** @type {number} */ length) => tellOwner(decoder.decode(bytesAt(address, length))),
};

/** @param {Start} start */
function begin({ module, tableMemoryMb }) {
  wasm = /** @type {Exports} */ (new WebAssembly.Instance(module, { host }).exports);
  api = wasm.start(tableMemoryMb);
}

/** @param {Call} call */
function answer({ name, request, flag }) {
  const nameLength = encoder.encode(name).length;
  incoming = encoder.encode(name + request);
  isStopped = watch(flag);
  wasm.call(api, nameLength, incoming.length - nameLength);
}

const tellOwner = await joinOwner((/** @type {Start | Call} */ message) => {
  try {
    if ("module" in message) begin(message);
    else answer(message);
  } catch (error) {
    // A panic has already been reported. Any other trap is a failed allocation.
    const isMemory = error instanceof WebAssembly.RuntimeError ? /unreachable/i.test(error.message) : /memory/i.test(String(error));
    tellOwner(JSON.stringify(isMemory ? { exhausted: true } : { panic: String(error) }));
  }
});
