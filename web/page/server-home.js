// The engine in `bastide studio` or `bastide serve`, with the set in its folder.

import { note, recall } from "./notes.js";
import { LINE_END, STOPPED, joined, pack, refusal, unpack } from "./message.js";

/** @import {Answer, Home, Listener, Watching} from "./types.js" */

const RETRY_MS = 1000;
const GONE = "bastide is not running, so nothing can be changed. Your files are safe in their folder. Start it again.";

/** @type {(listener: Listener) => Home} */
export function serverHome(listener) {
  const takeKey = () => {
    const key = /^#key=(\w+)$/.exec(location.hash)?.[1];
    if (!key) return;
    note("tab", "key", key);
    history.replaceState(null, "", "#");
    listener.changed();
  };
  takeKey();
  addEventListener("hashchange", takeKey);
  void follow(listener);
  return {
    keptWhere: "Saved in its folder",
    setId: () => undefined,
    async ask(ask, files = [], { progress, signal } = {}) {
      const headers = { "Content-Type": "application/x-bastide", "Bastide-Key": recall("tab", "key", "") };
      try {
        const response = await fetch("/ask", { method: "POST", headers, body: new Blob([pack(ask, files)]), signal });
        return response.ok ? await read(response, progress) : refusal(await response.text());
      } catch (error) {
        if (signal?.aborted) return STOPPED;
        return refusal(error instanceof SyntaxError ? "That met a fault in bastide. Nothing was lost." : GONE);
      }
    },
  };
}

/**
 * Lines of progress come before the answer.
 * @type {(response: Response, progress: Watching["progress"]) => Promise<Answer>}
 */
async function read(response, progress) {
  const reader = /** @type {ReadableStream<Uint8Array>} */ (response.body).getReader();
  /** @type {Uint8Array[]} */
  let chunks = [];
  let isAnswering = false;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    chunks.push(chunk.value);
    while (!isAnswering && chunks.at(-1)?.includes(LINE_END)) {
      const all = joined(chunks);
      const end = all.indexOf(LINE_END) + 1;
      const line = new TextDecoder().decode(all.subarray(0, end));
      isAnswering = !line.startsWith('{"progress"');
      if (isAnswering) break;
      progress?.(.../** @type {[number, number]} */ (JSON.parse(line).progress));
      chunks = [all.subarray(end)];
    }
  }
  return unpack(joined(chunks));
}

/** @param {Listener} listener */
async function follow(listener) {
  let [version, isLost] = [-1, false];
  for (;;) {
    try {
      const state = await (await fetch(isLost ? "/state.json" : `/state.json?after=${version}`)).json();
      if (isLost) {
        listener.troubled(null);
        listener.restarted();
      } else if (state.version !== version) {
        listener.changed();
      }
      [version, isLost] = [state.version, false];
    } catch {
      isLost = true;
      listener.troubled(GONE);
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }
}
