// Starts what is tested, and a browser on PATH. BROWSER_NAME is chromium or firefox; NEMOROTH, CHROMIUM and FIREFOX
// name other programs. If SITE names a folder from build-site, that is tested in place of the server.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";
import { startHost } from "./host.js";

export const BROWSER = process.env.BROWSER_NAME ?? "chromium";
export const BINARY = process.env.NEMOROTH ?? fileURLToPath(new URL("../../../target/debug/nemoroth", import.meta.url));
export const SITE = process.env.SITE && resolve(process.env.SITE);

/** The name of the folder that holds a site's inner files. */
export const buildOf = (site) => readFileSync(join(site, "index.html"), "utf8").match(/static-\w+/)[0];

export const siteModule = () => import(pathToFileURL(join(SITE, "nemoroth.js")));

export async function startServer() {
  const child = spawn(BINARY, ["serve", "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  process.on("exit", () => child.kill());
  const [line] = await once(createInterface(child.stdout), "line");
  const origin = line.match(/http:\/\/[^/]+/)[0];
  async function ask(name, request) {
    const response = await fetch(`${origin}/api/v1/${name}`, { method: "POST", body: JSON.stringify(request) });
    const last = JSON.parse((await response.text()).trim().split("\n").at(-1));
    return response.headers.get("content-type") === "application/x-ndjson" ? last.result : last;
  }
  return { origin, pid: child.pid, stop: () => child.kill(), url: (path) => origin + path, ask };
}

async function startSite() {
  const [host, { Nemoroth }] = await Promise.all([startHost(SITE), siteModule()]);
  const nemoroth = new Nemoroth();
  /** Takes a path as the server has it. */
  const url = (path) => host.home + (path.startsWith("/static/") ? path.replace("/static", buildOf(host.folder)) : path.replace(/^\/(\w*)/, (_, page) => `${page || "index"}.html`));
  return Object.assign(host, { url, ask: (name, request) => nemoroth.call(name, request) });
}

export const startPages = SITE ? startSite : startServer;

/** For each new profile, Chromium would load the pages of its own toolbar and start a spare process. */
const COSTLY_FEATURES = ["InitialWebUI", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "WebUIOmniboxPopup", "WebUIReloadButton", "SpareRendererForSitePerProcess"];
/** Playwright turns these off, but Chromium heeds only the last such list. */
const DRIVER_FEATURES = [
  "AimEnabled", "AvoidCorsURLLoaderRestartOnRedirect", "AvoidUnnecessaryBeforeUnloadCheckSync", "BlockOriginHeaderModificationOnRedirect",
  "DestroyProfileOnBrowserClose", "DialMediaRouteProvider", "GlobalMediaControls", "HttpsUpgrades", "LensOverlay", "MediaRouter",
  "NetworkTimeServiceQuerying", "OptimizationHints", "PaintHolding", "ThirdPartyStoragePartitioning", "Translate",
];

export function startBrowser() {
  const program = { chromium: "chromium", firefox: "firefox-esr" }[BROWSER];
  const executablePath = process.env[BROWSER.toUpperCase()] ?? execFileSync("which", [program], { encoding: "utf8" }).trim();
  // This channel drives an unpatched Firefox, through WebDriver BiDi.
  if (BROWSER === "firefox") return firefox.launch({ executablePath, channel: "moz-firefox" });
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", `--disable-features=${[...DRIVER_FEATURES, ...COSTLY_FEATURES]}`] });
}
