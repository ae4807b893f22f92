// A request or an answer as bytes: a line of JSON, and then the files that it lists.

/** @import {Answer, Ask, NamedBytes} from "./types.js" */

export const LINE_END = 10;

/** @type {(pieces: Uint8Array[]) => Uint8Array<ArrayBuffer>} */
export function joined(pieces) {
  const all = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, 0));
  pieces.reduce((at, piece) => (all.set(piece, at), at + piece.length), 0);
  return all;
}

/** @type {(ask: Ask, files: NamedBytes[]) => Uint8Array<ArrayBuffer>} */
export function pack(ask, files) {
  const head = JSON.stringify({ ...ask, files: files.map(([name, bytes]) => [name, bytes.length]) });
  return joined([new TextEncoder().encode(`${head}\n`), ...files.map(([, bytes]) => bytes)]);
}

/** @type {(bytes: Uint8Array<ArrayBuffer>) => Answer} */
export function unpack(bytes) {
  let at = bytes.indexOf(LINE_END) + 1;
  const head = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  const file = (/** @type {[string, number]} */ [name, size]) => [name, bytes.slice(at, (at += size))];
  return { ...head, files: (head.files ?? []).map(file) };
}

/** @type {(words: string) => Answer} */
export const refusal = (words) => ({ refused: words, files: [] });

/** @type {Answer} */
export const STOPPED = { ...refusal("Stopped."), is_stopped: true };
