// Has the service worker keep the site for use offline. Browsers allow that over HTTPS and on localhost.

async function keepSite() {
  // This comes first, because registering may wait long behind an earlier page's look for an update.
  navigator.serviceWorker.controller?.postMessage(new URL(".", import.meta.url).href);
  const registration = await navigator.serviceWorker.register("service-worker.js", { updateViaCache: "none" });
  // A first visit has only just fetched the worker.
  if (registration.active) await registration.update();
}

// Offline, or in a private window, this fails and the page works on.
addEventListener("load", () => keepSite().catch(() => {}));
