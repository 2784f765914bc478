// What a browser and Node do differently.

/** @typedef {{send: (message: unknown) => void, keepAlive: (isNeeded: boolean) => void, end: () => void}} Thread */

const isNode = "process" in globalThis && typeof Worker === "undefined";

/** @param {string} name */
const ofNode = (name) => import(`node:${name}`);

export async function compile() {
  const address = new URL("nemoroth.wasm", import.meta.url);
  if (isNode) return WebAssembly.compile(await (await ofNode("fs/promises")).readFile(address));
  // Compiling from the stream would need the host to know the type of the file.
  return WebAssembly.compile(await (await fetch(address)).arrayBuffer());
}

/** @type {string | undefined} */
let localScript;

/** A worker's script must be of the page's origin, but may import from another. */
function workerAddress() {
  const address = new URL("worker.js", import.meta.url);
  if (address.origin === location.origin) return address;
  return (localScript ??= URL.createObjectURL(new Blob([`import ${JSON.stringify(address)};`], { type: "text/javascript" })));
}

/**
 * @param {(message: any) => void} onMessage
 * @param {() => void} onFailure
 * @returns {Promise<Thread>}
 */
export async function startThread(onMessage, onFailure) {
  if (isNode) {
    const worker = new (await ofNode("worker_threads")).Worker(new URL("worker.js", import.meta.url), { execArgv: [] });
    worker.on("message", onMessage).on("error", onFailure);
    return { send: (message) => worker.postMessage(message), keepAlive: (isNeeded) => (isNeeded ? worker.ref() : worker.unref()), end: () => worker.terminate() };
  }
  const worker = new Worker(workerAddress(), { type: "module" });
  worker.onmessage = ({ data }) => onMessage(data);
  worker.onerror = (event) => {
    event.preventDefault();
    onFailure();
  };
  return { send: (message) => worker.postMessage(message), keepAlive() {}, end: () => worker.terminate() };
}

/**
 * In a worker, listens to its owner, and returns the way to answer.
 * @param {(message: any) => void} onMessage
 * @returns {Promise<(message: unknown) => void>}
 */
export async function joinOwner(onMessage) {
  const port = isNode ? (await ofNode("worker_threads")).parentPort : self;
  port.addEventListener("message", (/** @type {MessageEvent} */ { data }) => onMessage(data));
  return (message) => port.postMessage(message);
}

/** A phone may grant more memory than it has, and then close the page. */
export function usualTableMemoryMb() {
  const { deviceMemory, maxTouchPoints = 0 } = /** @type {{deviceMemory?: number, maxTouchPoints?: number}} */ (globalThis.navigator ?? {});
  const gigabytes = deviceMemory ?? (maxTouchPoints > 0 ? 4 : 8);
  return Math.min(64 * gigabytes, 512);
}
