// How a call reaches the server. The static site has its own file in place of this one.

/** @import { Reply, Send } from "./types.js" */

/** The address of the static site that these pages are a part of. @type {string | undefined} */
export const SITE = undefined;

const LOST = { error: { code: "unreachable", message: "the server does not answer; is nemoroth serve still running?" } };

/** @type {Send} */
export async function send(name, request, { signal, progress }) {
  const response = await fetch(`/api/v1/${name}`, { method: "POST", body: JSON.stringify(request), signal }).catch(() => null);
  if (!response?.body) return LOST;
  if (response.headers.get("content-type") !== "application/x-ndjson") {
    return response.json().then((answer) => (response.ok ? { result: answer } : answer), () => LOST);
  }
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ; ) {
    const chunk = await reader.read().catch(() => null);
    if (chunk?.value === undefined) return LOST;
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const event of lines.map((line) => /** @type {Reply & {progress?: unknown}} */ (JSON.parse(line)))) {
      if (!event.progress) return event;
      progress?.(event.progress);
    }
  }
}
