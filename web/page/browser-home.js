// The engine as WebAssembly, with the set in the browser's storage.

import { Engine } from "./engine.js";
import { refusal } from "./message.js";
import { note, recall } from "./notes.js";
import * as storage from "./storage.js";

/** @import {Outcome} from "./engine.js" */
/** @import {Answer, Home, KeptSet, Listener, NamedBytes} from "./types.js" */

const OTHER_TAB = "Another tab has changed the set, so this change was not made. Here is the set as it now is.";
const NOT_KEPT = "Your last changes are not saved, because this browser's storage is full or switched off.";
const KEEP_FIRST = `${NOT_KEPT} Download this set before you leave it.`;

/** @type {(listener: Listener) => Promise<Home>} */
export async function browserHome(listener) {
  /** @type {KeptSet | undefined} */
  let set;
  /** @type {Map<string, Uint8Array<ArrayBuffer>>} */
  let files = new Map();
  /** @type {Set<string>} */
  const unsaved = new Set();
  let isDownloaded = false;
  const desk = () => ({ entry: set?.entry, files });
  // Long work has its own, so that the page stays lively and the work can be stopped.
  const [quick, long] = [new Engine(desk), new Engine(desk)];
  const wouldLoseWork = () => unsaved.size > 0 && !isDownloaded;

  /** @param {string} id */
  async function open(id) {
    const kept = await storage.load(id);
    [set, files] = [kept.set, new Map(kept.files)];
    unsaved.clear();
    listener.troubled(null);
    note("tab", "set", id);
    quick.outdate();
    long.outdate();
  }

  /** @type {(outcome: Outcome) => Promise<Answer>} */
  async function keep({ answer, stored, has_crashed }) {
    if (has_crashed) listener.restarted();
    if (!stored.length) return answer;
    if (stored[0].is_new_set) {
      [set, files] = [{ id: newId(), name: "", entry: answer.entry ?? "", stamp: 0, touched: 0 }, new Map()];
      unsaved.clear();
    }
    if (!set) return answer;
    const wasSaved = unsaved.size === 0;
    for (const [name, bytes] of stored.flatMap((message) => message.files)) {
      files.set(name, bytes);
      unsaved.add(name);
    }
    isDownloaded = false;
    long.outdate();
    const next = { ...set, name: answer.view?.set?.name || set.name || set.entry, stamp: set.stamp + 1, touched: Date.now() };
    /** @type {NamedBytes[]} */
    const changed = [...files].filter(([name]) => unsaved.has(name));
    try {
      while (!(await storage.save(next, set.stamp, changed, [...files]))) {
        if (wasSaved) return await open(set.id).then(() => ({ ...refusal(OTHER_TAB), is_conflict: true }));
        // Each tab has work that the other lacks, so this one's becomes a set of its own.
        next.id = newId();
        answer.notice = "Another tab has changed the set too. Both versions are kept, under Start.";
      }
      set = next;
      unsaved.clear();
      note("tab", "set", set.id);
      listener.troubled(null);
    } catch {
      listener.troubled(NOT_KEPT);
    }
    return answer;
  }

  const list = async () => (await storage.list().catch(() => [])).sort((a, b) => b.touched - a.touched);
  const all = await list();
  const last = all.find(({ id }) => id === recall("tab", "set", "")) ?? all[0];
  if (last) await open(last.id);
  addEventListener("beforeunload", (event) => wouldLoseWork() && event.preventDefault());
  addEventListener("focus", async () => {
    const kept = (await list()).find(({ id }) => id === set?.id);
    if (kept && set && kept.stamp > set.stamp && !unsaved.size) await open(kept.id).then(listener.changed);
  });
  return {
    keptWhere: "Saved in this browser",
    setId: () => set?.id,
    async ask(ask, given = [], watching) {
      if (["start", "open"].includes(ask.ask) && wouldLoseWork()) return refusal(KEEP_FIRST);
      if (!watching) return quick.ask(ask, given, {}, keep);
      const answer = await long.ask(ask, given, watching);
      isDownloaded ||= !answer.refused && ["kit", "source"].includes(String(ask.what));
      return answer;
    },
    shelf: {
      list,
      open: (id) => (wouldLoseWork() ? Promise.reject(new Error(KEEP_FIRST)) : open(id)),
      async remove(id) {
        await storage.remove(id);
        if (id === set?.id) await open(id);
      },
    },
  };
}

const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
