// Beginning a set, and taking in someone's own files.

import { change, inTurn, refresh, take } from "./changes.js";
import { some } from "./controls.js";
import { contents } from "./files.js";
import { asJob, canEdit, go, noteOnSet, route, say, state } from "./state.js";

/** @import {Given} from "./files.js" */
/** @import {Ask, NamedBytes} from "./types.js" */

/** The names of tiles whose sides are only a guess. */
export const guessed = noteOnSet("browser", "guessed");

/** @type {(ask: Ask, files?: NamedBytes[]) => ReturnType<typeof state.home.ask>} */
function begin(ask, files = []) {
  state.changing++;
  return inTurn(async () => {
    const answer = await state.home.ask(ask, files);
    state.changing--;
    take(answer);
    if (answer.refused) say(answer.refused, true);
    if (!answer.view) return answer;
    state.shape++;
    state.refusal = state.message = null;
    if (answer.notice) say(answer.notice);
    go(answer.view.set ? "#tiles" : "#text");
    return answer;
  });
}

/** @type {(name: string, from: string | null) => ReturnType<typeof begin>} */
export const start = (name, from) => begin({ ask: "start", name, from });

/** @param {string} id */
export async function reopen(id) {
  try {
    await inTurn(async () => state.home.shelf?.open(id));
    await refresh();
    go("#tiles");
  } catch (error) {
    say(error instanceof Error ? error.message : String(error), true);
  }
}

/**
 * Paintings join the set in hand. Anything else becomes a set of its own.
 * @param {Given[]} given
 */
export async function open(given, name = "") {
  const isAdding = !!state.view?.set && canEdit() && route().screen !== "start";
  const files = await contents(given);
  if (!files) return;
  const answer = await asJob("Opening", () => begin({ ask: "open", anyway: false }, files));
  if (answer.refused && answer.can_open_anyway) {
    say(answer.refused, true, { label: "Open it anyway", run: () => begin({ ask: "open", anyway: true }, files) });
  } else if (answer.are_paintings && (isAdding || (await start(name, null)).view)) {
    await addPaintings(answer.files);
  }
}

/** @param {NamedBytes[]} paintings */
async function addPaintings(paintings) {
  /** @type {string[]} */
  const refusals = [];
  /** @type {number[]} */
  const made = [];
  await asJob(`Making tiles of ${some(paintings.length, "painting")}`, async (job) => {
    for (const [done, file] of paintings.entries()) {
      if (job.stopper.signal.aborted) break;
      Object.assign(job, { done, due: paintings.length });
      const answer = await change({ ask: "upload" }, { files: [file], where: "paintings" });
      const index = answer.made?.index ?? null;
      if (index === null) refusals.push(answer.refused ?? "");
      else made.push(index);
    }
  });
  guessed.set([...guessed.get([]), ...made.map((index) => state.view?.set?.tiles[index]?.name)]);
  if (made.length) go(`#tiles/${made[0]}`);
  if (refusals.length) say(refusals.join("\n"), true);
}
