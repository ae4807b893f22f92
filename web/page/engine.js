// The engine in a worker. It answers one request at a time, and starts again after a crash.

import { STOPPED, pack, refusal, unpack } from "./message.js";

/** @import {Answer, Ask, NamedBytes, Watching} from "./types.js" */
/** @typedef {{entry?: string, files: Map<string, Uint8Array<ArrayBuffer>>}} Desk */
/** @typedef {{answer: Answer, stored: Answer[], has_crashed?: boolean}} Outcome */

/** @param {string} id */
const embedded = (id) => document.getElementById(id)?.textContent ?? "";

export class Engine {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #hasDesk = false;
  #desk;

  /** @param {() => Desk} desk The open set, as the page has it. */
  constructor(desk) {
    this.#desk = desk;
  }

  /** The open set's files are no longer those that the engine has. */
  outdate() {
    this.#hasDesk = false;
  }

  /**
   * `settle` runs before the next request does.
   * @param {Ask} ask
   * @param {NamedBytes[]} files
   * @param {Watching} watching
   * @param {(outcome: Outcome) => Answer | Promise<Answer>} settle
   */
  ask(ask, files, watching, settle = ({ answer }) => answer) {
    const run = async () => {
      if (watching.signal?.aborted) return STOPPED;
      if (!this.#hasDesk) {
        const { entry, files } = this.#desk();
        this.#hasDesk = true;
        const loaded = await this.#send({ ask: "load", entry }, [...files], watching);
        if (loaded.answer.refused) return loaded.answer;
      }
      return settle(await this.#send(ask, files, watching));
    };
    const answer = this.#queue.then(run);
    this.#queue = answer;
    return answer;
  }

  /** @type {(ask: Ask, files: NamedBytes[], watching: Watching) => Promise<Outcome>} */
  #send = (ask, files, { progress, signal }) =>
    new Promise((resolve) => {
      const worker = (this.#worker ??= start());
      /** @type {Answer[]} */
      const stored = [];
      const finish = (/** @type {Outcome} */ outcome) => {
        signal?.removeEventListener("abort", stop);
        resolve(outcome);
      };
      const end = (/** @type {Answer} */ answer, has_crashed = false) => {
        worker.terminate();
        this.#worker = undefined;
        this.outdate();
        finish({ answer, stored: [], has_crashed });
      };
      const stop = () => end(STOPPED);
      const crash = (/** @type {string} */ why) =>
        end(refusal(`That met a fault in bastide, and was not done. Your work is as it was. (${why})`), true);
      signal?.addEventListener("abort", stop);
      worker.onerror = (event) => crash(event.message ?? "the engine could not start");
      worker.onmessage = ({ data }) => {
        if (data.progress) progress?.(data.progress[0], data.progress[1]);
        else if (data.stored) stored.push(unpack(data.stored));
        else if (data.answer) finish({ answer: unpack(data.answer), stored });
        else crash(data.crashed);
      };
      const bytes = pack(ask, files);
      worker.postMessage(bytes, [bytes.buffer]);
    });
}

function start() {
  const worker = new Worker(URL.createObjectURL(new Blob([embedded("worker")], { type: "text/javascript" })));
  worker.postMessage(embedded("engine"));
  return worker;
}
