// A stop flag that a busy worker can read, though it gets no messages.
//
// Shared memory needs special headers from the host. Without it, the flag is the address of an
// empty blob: its owner revokes it, and the worker finds that it no longer loads.

/** @typedef {Int32Array | string} Flag */

/** Loading a blob takes about a millisecond. */
const POLL_MS = 25;

/** @returns {Flag} */
export const newFlag = () => (typeof SharedArrayBuffer === "function" ? new Int32Array(new SharedArrayBuffer(4)) : URL.createObjectURL(new Blob()));

/** @param {Flag} flag */
export function raise(flag) {
  if (typeof flag === "string") URL.revokeObjectURL(flag);
  else Atomics.store(flag, 0, 1);
}

/** @param {string} address */
function loads(address) {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  try {
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

/** Where blobs never load, as under a strict policy of the host, a failure means nothing. */
function blobsLoad() {
  const address = URL.createObjectURL(new Blob());
  const loaded = loads(address);
  URL.revokeObjectURL(address);
  return loaded;
}

/**
 * In a worker, returns a cheap test of whether the flag is raised.
 * @param {Flag} flag
 */
export function watch(flag) {
  if (typeof flag !== "string") return () => Atomics.load(flag, 0) === 1;
  let isRaised = false;
  let nextLook = performance.now() + POLL_MS;
  return () => {
    if (isRaised || performance.now() < nextLook) return isRaised;
    const isLost = !loads(flag);
    isRaised = isLost && blobsLoad();
    nextLook = isLost ? Infinity : performance.now() + POLL_MS;
    return isRaised;
  };
}
