// @ts-check
// The tile being composed, and what each control does to it.

import { SIDES } from "./compass.js";

/** @typedef {import("./types.js").Part} Part */

/** In the order in which a click goes through them. */
const EDGES = ["field", "road", "city", "river"];
const LETTERS = "FRCW";

/**
 * @param {string} kind
 * @param {string[]} sides
 * @returns {Part}
 */
function newPart(kind, sides) {
  return { kind, sides, pennants: 0, end: "", symbols: [] };
}

export class Draft {
  /** Cities, roads and rivers. */
  joinable = /** @type {Part[]} */ ([]);
  cloister = /** @type {Part | null} */ (null);
  /** As the server last worked them out. */
  fields = /** @type {Part[]} */ ([]);
  whole = newPart("tile", []);

  get parts() {
    const place = (/** @type {Part} */ part) => SIDES.indexOf(part.sides[0]);
    const joinable = ["city", "road", "river"].flatMap((kind) => this.ofKind(kind).sort((a, b) => place(a) - place(b)));
    return [...joinable, ...(this.cloister ? [this.cloister] : []), ...this.fields, this.whole];
  }

  get edges() {
    return SIDES.map((side) => LETTERS[EDGES.indexOf(this.edge(side))]).join("");
  }

  /** @param {string} kind */
  ofKind(kind) {
    return this.joinable.filter((part) => part.kind === kind);
  }

  /** @param {string} side */
  edge(side) {
    return this.joinable.find((part) => part.sides.includes(side))?.kind ?? "field";
  }

  /**
   * Gives a side its next kind. It joins the others of that kind as most tiles would have it.
   * @param {string} side
   */
  cycle(side) {
    const before = this.edge(side);
    const kind = EDGES[(EDGES.indexOf(before) + 1) % EDGES.length];
    const hadCrossing = this.#roadSides() > 2;
    for (const part of this.joinable) part.sides = part.sides.filter((own) => own !== side);
    this.joinable = this.joinable.filter((part) => part.sides.length > 0);
    const kin = this.ofKind(kind);
    if (kind === "field") return;
    const part = newPart(kind, [side]);
    this.joinable.push(part);
    if (kind === "road" && this.#roadSides() > 2) kin.forEach((road) => this.split(road));
    else if (kin.length === 1) this.join(kin[0], part);
    // A side passes through "road" on its way to "city", which must not leave the road cut.
    const [first, second] = this.ofKind("road");
    if (hadCrossing && this.#roadSides() === 2 && second && !first.end && !second.end) this.join(first, second);
  }

  #roadSides() {
    return this.ofKind("road").flatMap((road) => road.sides).length;
  }

  /**
   * @param {Part} part
   * @param {Part} other
   */
  join(part, other) {
    part.sides = SIDES.filter((side) => part.sides.includes(side) || other.sides.includes(side));
    part.pennants += other.pennants;
    part.symbols.push(...other.symbols);
    part.end = "";
    this.joinable = this.joinable.filter((own) => own !== other);
  }

  /** @param {Part} part Its first side keeps the pennants and symbols. */
  split(part) {
    this.joinable.push(...part.sides.splice(1).map((side) => newPart(part.kind, [side])));
  }

  /** @param {boolean} isWanted */
  setCloister(isWanted) {
    this.cloister = isWanted ? newPart("cloister", []) : null;
    for (const road of this.joinable.filter((part) => part.end === "cloister")) road.end = "";
  }

  /**
   * A field that is still there keeps its symbols.
   * @param {import("./types.js").Feature[]} features
   */
  setFields(features) {
    const known = new Map(this.fields.map((field) => [field.sides.join(), field]));
    const fields = features.filter((feature) => feature.kind === "field");
    this.fields = fields.map(({ sides }) => known.get(sides.join()) ?? newPart("field", sides));
  }
}
