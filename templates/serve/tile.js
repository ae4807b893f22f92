// @ts-check
// A tile's picture, with the feature under the pointer lit up and named.

import { featureName, sideWords, turned } from "./compass.js";
import { fetchJson, make } from "./dom.js";

/** @typedef {import("./types.js").Feature} Feature */

const SVG = "http://www.w3.org/2000/svg";
/** @type {Record<string, number>} */
const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

export class TileView {
  quarters = 0;
  /** @type {Feature[]} */
  #features = [];
  /** The index of the feature that is lit, or -1. */
  #lit = -1;
  /** @type {(() => Promise<string[]>) | null} Null once they have been asked for. */
  #getOutlines = null;
  #image = make("img", { alt: "", loading: "lazy", draggable: false });
  #overlay = document.createElementNS(SVG, "svg");
  #face = make("span", { className: "face" }, this.#image, this.#overlay);
  #label = make("span", { className: "label", ariaLive: "polite" });
  button = make("button", {}, this.#face);
  element = make("div", { className: "tile" }, this.button, this.#label);

  constructor() {
    this.#overlay.setAttribute("viewBox", "0 0 100 100");
    this.button.onpointermove = (event) => this.#point(event);
    this.button.onpointerdown = (event) => this.#point(event);
    this.button.onpointerleave = this.button.onblur = () => this.light(-1);
    this.button.onkeydown = (event) => this.#press(event);
  }

  /**
   * Returns whether it took the place of another picture.
   * @param {string} picture
   * @param {Feature[]} features
   * @param {() => Promise<string[]>} getOutlines
   */
  show(picture, features, getOutlines) {
    this.#features = features;
    const before = this.#image.getAttribute("src");
    if (before === picture) return false;
    this.#image.src = picture;
    this.#getOutlines = getOutlines;
    this.#overlay.replaceChildren();
    this.light(-1);
    return before !== null;
  }

  /** @param {number} quarters Clockwise. */
  turn(quarters) {
    this.#face.style.rotate = `${(this.quarters += quarters) * 90}deg`;
    this.light(this.#lit);
  }

  /** From 0 to 3. */
  get rotation() {
    return ((this.quarters % 4) + 4) % 4;
  }

  /** @param {number} index A feature, or -1 for none. */
  async light(index) {
    const feature = this.#features[index];
    this.#lit = index;
    this.#label.replaceChildren(...(feature ? this.#describe(feature) : []));
    if (feature) await this.#loadOutlines();
    const cities = this.#features[this.#lit]?.cities ?? [];
    [...this.#overlay.children].forEach((path, own) => {
      path.classList.toggle("lit", own === this.#lit);
      path.classList.toggle("fed", cities.includes(own));
    });
  }

  async #loadOutlines() {
    const [getOutlines, picture] = [this.#getOutlines, this.#image.src];
    if (!getOutlines) return;
    this.#getOutlines = null;
    // If the tile has just been saved again, its new outlines follow with the next update.
    const outlines = await getOutlines().catch(() => []);
    if (picture !== this.#image.src) return;
    for (const outline of outlines) {
      this.#overlay.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", outline);
    }
  }

  /** @param {PointerEvent} event */
  async #point(event) {
    await this.#loadOutlines();
    if (!this.button.matches(":hover")) return;
    const under = document.elementFromPoint(event.clientX, event.clientY);
    const index = [...this.#overlay.children].findIndex((path) => path === under);
    if (index !== this.#lit) this.light(index);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const count = this.#features.length;
    const step = ARROWS[event.key];
    if (event.key === "Escape") this.light(-1);
    if (!step || event.altKey) return;
    event.preventDefault();
    this.light((Math.max(this.#lit, step > 0 ? -1 : 0) + step + count) % count);
  }

  /**
   * In words for the tile as it is turned now, as an example's `on` wants them.
   * @param {Feature} feature
   */
  #describe({ kind, sides, cities, marks }) {
    const now = turned(sides, this.rotation);
    const lines = [make("b", {}, featureName(kind, now))];
    if (marks.length > 0) lines.push(make("span", {}, `With ${marks.join(", ")}`));
    if (kind === "field") {
      const fed = cities.map((city) => sideWords(turned(this.#features[city].sides, this.rotation)));
      const words = fed.length > 0 ? fed.map((where) => `Feeds the city to the ${where}`) : ["Feeds no city"];
      lines.push(...words.map((line) => make("span", { className: fed.length > 0 ? "feeds" : "" }, line)));
    }
    const inner = this.#features.filter((other) => other.kind === "field" && other.sides.length === 0);
    const place = now[0] ?? (inner[1]?.cities === cities ? "inner2" : "inner");
    if (kind !== "river") lines.push(make("code", {}, `on = "${kind === "cloister" ? kind : `${kind}:${place}`}"`));
    return lines;
  }
}

/** One of the set's tiles, with its name and count. */
export function tileCard() {
  const view = new TileView();
  const name = make("span", { className: "name" });
  const count = make("span", { className: "count" });
  const angle = make("span", { className: "angle" });
  const element = make("figure", {}, view.element, make("figcaption", {}, name, angle, count));
  view.button.onclick = (event) => {
    view.turn(event.shiftKey ? -1 : 1);
    angle.textContent = view.rotation ? `${view.rotation * 90}°` : "";
  };

  /** @param {import("./types.js").Tile} tile */
  function show(tile) {
    name.textContent = tile.id;
    count.textContent = `×${tile.count}`;
    view.button.ariaLabel = `Turn ${tile.id}`;
    if (view.show(tile.picture, tile.features, () => fetchJson(tile.outlines))) {
      view.element.animate({ boxShadow: ["0 0 0 8px #f2b632", "0 0 0 8px #f2b63200"] }, 1500);
    }
  }
  return { element, show };
}
