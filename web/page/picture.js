// Pictures from the engine. Only those in sight are asked for, a few at a time, so that a change
// never waits behind a long list.

import { h } from "./dom.js";
import { state } from "./state.js";

/** @import {Props} from "./dom.js" */
/** @import {Subject} from "./types.js" */

/** Tiles are asked for at one size, so that lists and the table share their pictures. */
export const TILE_SIZE = 180;
const AT_ONCE = 2;
const MOST_KEPT = 800;

/** @type {Map<string, string>} Addresses, the longest unused first. */
const kept = new Map();
/** @type {Set<string>} */
const asked = new Set();
/** @type {Set<StudioPicture>} */
const waiting = new Set();

const sight = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) Object.assign(target, { isInSight: isIntersecting });
    for (const { target } of entries) /** @type {StudioPicture} */ (target).refresh();
  },
  { rootMargin: "300px" },
);

/** It keeps the picture that it has until the next one is there. */
class StudioPicture extends HTMLElement {
  static observedAttributes = ["ask"];
  isInSight = false;
  #image = Object.assign(new Image(), { alt: "", draggable: false });

  get wanted() {
    return this.getAttribute("ask") ?? "";
  }

  connectedCallback() {
    sight.observe(this);
    this.refresh();
  }

  disconnectedCallback() {
    sight.unobserve(this);
    waiting.delete(this);
  }

  attributeChangedCallback() {
    if (this.isConnected) this.refresh();
  }

  refresh() {
    const address = kept.get(this.wanted);
    this.toggleAttribute("drawn", address !== undefined);
    waiting.delete(this);
    if (address === undefined) {
      if (this.isInSight) waiting.add(this);
      queueMicrotask(askForMore);
      return;
    }
    kept.delete(this.wanted);
    kept.set(this.wanted, address);
    if (this.#image.src !== address) this.#image.src = address;
    if (!this.#image.parentNode) this.append(this.#image);
  }
}
customElements.define("studio-picture", StudioPicture);

function askForMore() {
  while (asked.size < AT_ONCE) {
    const due = [...waiting].filter((picture) => !asked.has(picture.wanted));
    const next = due.find((picture) => picture.hasAttribute("first")) ?? due[0];
    if (!next) return;
    void fetchPicture(next.wanted);
  }
}

/** @param {string} wanted */
async function fetchPicture(wanted) {
  asked.add(wanted);
  const [file] = (await state.home.ask(JSON.parse(wanted))).files;
  asked.delete(wanted);
  if (file) kept.set(wanted, addressOfPng(file[1]));
  for (const [old, address] of [...kept].slice(0, -MOST_KEPT)) {
    kept.delete(old);
    URL.revokeObjectURL(address);
  }
  for (const picture of [...waiting].filter((picture) => picture.wanted === wanted)) {
    // What cannot be drawn has gone from the set, and is about to go from the page.
    if (file) picture.refresh();
    else waiting.delete(picture);
  }
  askForMore();
}

export function forgetPictures() {
  kept.clear();
  document.querySelectorAll("studio-picture").forEach((picture) => /** @type {StudioPicture} */ (picture).refresh());
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
const addressOfPng = (bytes) => URL.createObjectURL(new Blob([bytes], { type: "image/png" }));

/** @type {(subject: Subject, size: number, props?: Props) => import("./dom.js").Sketch} `size` is about its width on the screen. */
export function picture(subject, size, props = {}) {
  const pixels = Math.round(size * Math.min(2, Math.ceil(devicePixelRatio)));
  return h("studio-picture", { ask: JSON.stringify({ ask: "picture", of: subject, pixels }), ...props });
}

/** @type {WeakMap<Uint8Array, string>} */
const addresses = new WeakMap();
const forgotten = new FinalizationRegistry((/** @type {string} */ address) => URL.revokeObjectURL(address));

/** @type {(bytes: Uint8Array<ArrayBuffer>, alt: string) => import("./dom.js").Sketch} A PNG that came with an answer. */
export function png(bytes, alt) {
  if (!addresses.has(bytes)) {
    const address = addressOfPng(bytes);
    addresses.set(bytes, address);
    forgotten.register(bytes, address);
  }
  return h("img", { src: addresses.get(bytes), alt });
}
