// Changes to the set, one after another, and the way back through them.

import { redraw } from "./dom.js";
import { canEdit, go, noteOnSet, route, say, state } from "./state.js";

/** @import {Answer, Ask, Edit, NamedBytes, Place} from "./types.js" */
/** A file as it was, one byte to a letter, and the screen on which it was changed. */
/** @typedef {{bytes: string, screen: string}} Version */
/** @typedef {{revision?: string | null, undo: Version[], redo: Version[]}} History */

const MOST_LETTERS_KEPT = 40_000_000;
const past = noteOnSet("tab", "history");
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** @type {Set<string>} */
const underWay = new Set();

/** @type {<T>(step: () => Promise<T>) => Promise<T>} */
export function inTurn(step) {
  const outcome = queue.then(step).finally(redraw);
  queue = outcome.catch(() => {});
  return outcome;
}

/**
 * It holds only while the file is as we left it, so that undoing never takes back what another
 * program did.
 * @returns {History}
 */
export function history() {
  const kept = past.get(/** @type {History | null} */ (null));
  return kept && kept.revision === state.view?.revision ? kept : { undo: [], redo: [] };
}

/** @param {Answer} answer */
export function take({ view, access }) {
  state.access = access ?? state.access;
  if (view !== undefined) state.view = view;
}

async function fetchView() {
  const [answer, before] = [await state.home.ask({ ask: "view" }), state.view?.revision];
  take(answer);
  if (state.view?.revision !== before) state.shape++;
  return answer;
}

export const refresh = () => inTurn(fetchView);

/** @type {(ask: Ask, files: NamedBytes[], record: (history: History, before: Version) => void) => Promise<Answer>} */
async function write(ask, files, record) {
  const [known, screen] = [history(), location.hash];
  const answer = await state.home.ask({ revision: state.view?.revision, ...ask }, files);
  take(answer);
  if (answer.is_conflict) await fetchView().then(() => state.shape++);
  if (answer.refused || !answer.files.length) return answer;
  record(known, { bytes: Array.from(answer.files[0][1], (byte) => String.fromCharCode(byte)).join(""), screen });
  while (known.undo.reduce((sum, { bytes }) => sum + bytes.length, 0) > MOST_LETTERS_KEPT) known.undo.shift();
  past.set({ ...known, revision: state.view?.revision });
  return answer;
}

/** @type {<T>(reshapes: boolean, step: () => Promise<T>) => Promise<T>} */
function counted(reshapes, step) {
  state.changing++;
  state.reshaping += Number(reshapes);
  return inTurn(() =>
    step().finally(() => {
      state.changing--;
      state.reshaping -= Number(reshapes);
      state.shape += Number(reshapes);
    }),
  );
}

/**
 * A refusal is shown `where` a screen has room for it, or else as a message.
 * @param {Ask} ask
 * @param {{where?: string, files?: NamedBytes[], reshapes?: boolean}} how
 */
export function change(ask, { where = "", files = [], reshapes = true } = {}) {
  return counted(reshapes, async () => {
    const answer = await write(ask, files, (history, before) => {
      history.undo.push(before);
      history.redo = [];
    });
    const isBeside = where && !answer.is_conflict;
    state.refusal = answer.refused && isBeside ? { where, words: answer.refused } : null;
    if (answer.refused && !isBeside) say(answer.refused, true);
    else if (answer.notice) say(answer.notice);
    return answer;
  });
}

/**
 * Gives nothing if it was refused. A double click does not make an edit twice.
 * @type {(edit: Edit, where?: string) => Promise<Answer | undefined>}
 */
export async function edit(edit, where) {
  const [name, reshapes] = [JSON.stringify(edit), !["set", "rename-tile"].includes(edit.do)];
  if (reshapes && underWay.has(name)) return;
  underWay.add(name);
  const answer = await change({ ask: "edit", edit }, { where, reshapes });
  underWay.delete(name);
  return answer.refused ? undefined : answer;
}

/** @type {Record<string, string>} */
const SCREENS = { tile: "tiles", rule: "rules", example: "examples", set: "about", print: "print", backs: "print" };

/** @param {Place} place */
export function addressOf(place) {
  const piece = state.view?.forms?.pieces.findIndex(({ form }) => form.at.table === place.table && form.at.index === place.index);
  if (piece !== undefined && piece >= 0) return `#pieces/${piece}`;
  const screen = SCREENS[place.table] ?? "text";
  return screen === "text" || (place.index ?? null) === null ? `#${screen}` : `#${screen}/${place.index}`;
}

/** @type {(adding: Edit, where?: string) => Promise<void>} Makes an entry, and opens it. */
export async function add(adding, where) {
  const made = (await edit(adding, where))?.made;
  if (made) go(addressOf(made));
}

/** @type {(at: Place, name: string, where: string) => Promise<void>} */
export async function remove(at, name, where) {
  if (!(await edit({ do: "remove", at }, where))) return;
  go(`#${route().screen}`);
  say(`Deleted “${name}”.`, false, { label: "Undo", run: () => travel("undo") });
}

/** @param {"undo" | "redo"} way */
export function travel(way) {
  return counted(true, async () => {
    const version = history()[way].at(-1);
    if (!version || !canEdit()) return;
    const bytes = Uint8Array.from(version.bytes, (letter) => letter.charCodeAt(0));
    const answer = await write({ ask: "restore" }, [["set", bytes]], (history, before) => {
      history[way].pop();
      history[way === "undo" ? "redo" : "undo"].push({ ...before, screen: version.screen });
    });
    state.refusal = state.message = null;
    if (answer.refused) say(answer.refused, true);
    else if (version.screen !== location.hash) go(version.screen);
  });
}
