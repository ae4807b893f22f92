// The game on the table. It is only its moves, which the engine plays again at every change.

import { redraw } from "./dom.js";
import { noteOnSet, route, say, state } from "./state.js";

/** @import {Answer, Laid, Sitting, Table} from "./types.js" */

const COMPUTER_PAUSE_MS = 600;
const kept = noteOnSet("browser", "sitting");

export const game = {
  /** @type {(Answer & Table) | undefined} */
  table: undefined,
  /** @type {string | undefined} */
  refusal: undefined,
  /** @type {string | null} */
  inHand: null,
  /** @type {Laid | null} Where the tile lies until it is laid for good. */
  tried: null,
  /** Which of a question's deeds is shown. */
  deed: 0,
  isPlaying: false,
};
let [playedFor, lastAsked] = ["", 0];

export const sitting = () => kept.get(/** @type {Sitting | null} */ (null));
const whichSet = () => `${state.home.setId()} ${state.view?.file}`;
export const luck = () => crypto.getRandomValues(new Uint32Array(1))[0];

/** @param {Table} table */
export const isComputersTurn = (table) => !table.is_over && !table.question && table.sitting.computers[table.player];

/** Keeps the table in step with the set, and lets a computer move when it is due. */
export function keepUp() {
  const [now, table] = [`${whichSet()} ${state.view?.version}`, game.table];
  if (!playedFor.startsWith(`${whichSet()} `)) Object.assign(game, { table: undefined, inHand: null });
  const moves = sitting();
  if (moves && now !== playedFor) void play(moves);
  else if (moves && table && isComputersTurn(table) && !game.isPlaying && !game.refusal) void play(moves, true);
  playedFor = now;
}

/** @param {Sitting | null} next With none, the table is cleared. */
export async function play(next, letsComputerMove = false) {
  const asked = ++lastAsked;
  kept.set(next);
  Object.assign(game, { refusal: undefined, isPlaying: !!next }, !next && { table: undefined, inHand: null, tried: null });
  if (!next) return;
  if (letsComputerMove) await new Promise((resume) => setTimeout(resume, COMPUTER_PAUSE_MS));
  if (asked !== lastAsked) return;
  const ask = { ask: "table", sitting: next, in_hand: game.inHand, lets_computer_move: letsComputerMove && route().screen === "table" };
  const table = /** @type {Answer & Table} */ (await state.home.ask(ask));
  if (asked !== lastAsked) return;
  Object.assign(game, { refusal: table.refused, isPlaying: false, tried: null, deed: 0 }, !table.refused && { table });
  if (table.is_cut_short) say("The set has changed, and no longer allows the last moves. They were taken back.");
  if (!table.refused) kept.set(table.sitting);
  redraw();
}

/** @type {(table: Table, way: Laid) => void} */
export function lay({ sitting }, { tile, at, rot }) {
  if (game.isPlaying) return;
  game.inHand = null;
  void play({ ...sitting, moves: [...sitting.moves, { tile, at, rot, luck: luck(), answers: [] }] });
}

/** @type {(table: Table, choice: string | null) => void} */
export function answer({ sitting }, choice) {
  const [last] = sitting.moves.slice(-1);
  if (!game.isPlaying) void play({ ...sitting, moves: sitting.moves.with(-1, { ...last, answers: [...last.answers, choice] }) });
}

/**
 * Goes back to before a person's last move.
 * @param {Table} table
 */
export function takeBack({ sitting, log, player }) {
  if (sitting.is_ended) return play({ ...sitting, is_ended: false });
  const last = sitting.moves.findLastIndex((_, turn) => !sitting.computers[log[turn]?.player ?? player]);
  return play({ ...sitting, moves: sitting.moves.slice(0, Math.max(0, last)) });
}
