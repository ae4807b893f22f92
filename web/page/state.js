// What the page knows, and how it asks for more.

import { redraw } from "./dom.js";
import { note, recall } from "./notes.js";

/** @import {Child} from "./dom.js" */
/** @import {Span} from "./notes.js" */
/** @import {Access, Answer, Ask, Catalogue, Home, Place, View} from "./types.js" */

export const state = {
  home: /** @type {Home} */ ({}),
  catalogue: /** @type {Catalogue} */ ({}),
  /** @type {View | null} */
  view: null,
  /** @type {Access} */
  access: "write",
  /** Grows whenever tiles, parts or rules may have been numbered anew. */
  shape: 0,
  /** How many changes are under way, and how many of them may do that. */
  changing: 0,
  reshaping: 0,
  /** @type {string | null} Why work is not being kept. */
  trouble: null,
  /** @type {{where: string, words: string} | null} The last change that was refused. */
  refusal: null,
  /** @type {{words: string, isBad: boolean, action?: {label: string, run: () => unknown}} | null} */
  message: null,
  /** @type {(() => Child[]) | null} */
  dialog: null,
  /** @type {{title: string, done: number, due: number, stopper: AbortController} | null} */
  job: null,
};

export const canEdit = () => state.access === "write" && !state.view?.is_bundled;

const MESSAGE_MS = 7000;

/**
 * Bad news, and anything long, stays until it is dismissed.
 * @type {(words: string, isBad?: boolean, action?: {label: string, run: () => unknown}) => void}
 */
export function say(words, isBad = false, action = undefined) {
  const message = (state.message = { words, isBad, action });
  redraw();
  if (isBad || words.length > 120) return;
  setTimeout(() => {
    if (state.message === message) state.message = null;
    redraw();
  }, MESSAGE_MS);
}

/** @type {(span: Span, name: string) => {get<T>(otherwise: T): T, set(value: unknown): void}} A note on the open set. */
export function noteOnSet(span, name) {
  const full = () => `${name} ${state.home.setId() ?? state.view?.file}`;
  return { get: (otherwise) => recall(span, full(), otherwise), set: (value) => note(span, full(), value) };
}

/** @type {Map<string, {key?: string, about?: string, shape?: number, answer?: Answer, isAsking?: boolean}>} */
const looks = new Map();

export const forgetLooks = () => looks.clear();

/**
 * The answer to a request that only looks, which is asked again whenever the set changes. The one
 * before is given meanwhile. It `isSafe` to act on while its numbers still mean the same things.
 * @template T
 * @param {Ask} ask
 * @param {boolean} isLong
 * @returns {{answer?: Answer & T, isFresh: boolean, isSafe: boolean}}
 */
export function look(ask, isLong = false) {
  const own = looks.get(ask.ask) ?? {};
  looks.set(ask.ask, own);
  const [about, shape] = [JSON.stringify(ask), state.shape];
  const key = `${about} ${state.view?.version} ${shape}`;
  if (own.key !== key && !own.isAsking) {
    own.isAsking = true;
    void state.home.ask(ask, [], isLong ? {} : undefined).then((answer) => {
      Object.assign(own, { key, about, shape, answer, isAsking: false });
      redraw();
    });
  }
  const answer = /** @type {Answer & T | undefined} */ (own.about === about ? own.answer : undefined);
  return { answer, isFresh: own.key === key, isSafe: own.shape === shape && !state.reshaping };
}

/**
 * Runs long work with a bar and a way to stop it. Nothing comes of work that fails or is stopped.
 * @template T
 * @param {string} title
 * @param {(job: NonNullable<typeof state.job>) => Promise<T>} work
 */
export async function asJob(title, work) {
  state.job?.stopper.abort();
  const job = (state.job = { title, done: 0, due: 0, stopper: new AbortController() });
  state.message = null;
  redraw();
  const outcome = await work(job);
  if (state.job === job) state.job = null;
  redraw();
  return outcome;
}

/** @type {(title: string, ask: Ask) => Promise<Answer | undefined>} */
export const askLong = (title, ask) =>
  asJob(title, async (job) => {
    /** @type {(done: number, due: number) => void} */
    const progress = (done, due) => {
      Object.assign(job, { done, due });
      redraw();
    };
    const answer = await state.home.ask(ask, [], { progress, signal: job.stopper.signal });
    if (answer.refused && !answer.is_stopped) say(answer.refused, true);
    return answer.refused ? undefined : answer;
  });

/** @type {(a: Place | null | undefined, b: Place | null | undefined) => boolean} */
export const isSamePlace = (a, b) => !!a && a.table === b?.table && (a.index ?? null) === (b.index ?? null);

/** The screen, and what is open on it: `#tiles/3`. */
export function route() {
  const [screen, item] = location.hash.slice(1).split("/");
  return { screen, item: item ?? "", index: /^\d+$/.test(item) ? Number(item) : undefined };
}

/** @param {string} address */
export function go(address) {
  location.hash = address;
  redraw();
}
