// @ts-check
// The composer's controls for one city, road, river, cloister or field.

import { featureName, sideWords } from "./compass.js";
import { counted, make } from "./dom.js";

/**
 * @typedef {import("./types.js").Part} Part
 * @typedef {import("./types.js").Offer} Offer
 * @typedef {{ draft: import("./draft.js").Draft, offers: Offer[], changed: () => void }} Context
 */

const MOST_PENNANTS = 9;
/** @type {Record<string, Record<string, string>>} */
const ENDS = {
  road: {
    "": "Ends as usual",
    gate: "Ends at a city gate",
    cloister: "Ends at the cloister",
    crossing: "Ends at a crossing",
    house: "Ends at a house",
    lake: "Ends at a lake",
  },
  river: { "": "Ends in a lake", spring: "Starts at a spring", gate: "Ends at a city gate" },
};

/**
 * Each control has a `name` that lasts, by which the keyboard's focus finds it again.
 * @param {Part} part
 * @param {Context} context
 */
export function partRow(part, context) {
  const name = part.kind === "tile" ? "The whole tile" : featureName(part.kind, part.sides);
  const namesakes = context.draft.fields.filter((field) => featureName(field.kind, field.sides) === name);
  const title = namesakes.length > 1 ? `${name} (${part.sides.join(" ")})` : name;
  const controls = [...shapeControls(part, context), ...markControls(part, context)];
  const row = make("fieldset", { className: part.kind === "tile" ? "part" : `part ${part.kind}` }, make("legend", {}, title), ...controls);
  row.name = `${part.kind} ${part.sides[0] ?? ""}`;
  row.hidden = controls.length === 0;
  return row;
}

/**
 * @param {string} name
 * @param {string} words
 * @param {() => unknown} act
 * @param {Context} context
 */
function action(name, words, act, { changed }) {
  const onclick = () => {
    act();
    changed();
  };
  return make("button", { name, onclick }, words);
}

/**
 * @param {Part} part
 * @param {Context} context
 */
function shapeControls(part, context) {
  const { draft, changed } = context;
  if (!draft.joinable.includes(part)) return [];
  /** @type {HTMLElement[]} */
  const controls = draft
    .ofKind(part.kind)
    .filter((other) => other !== part)
    .map((other) => action("join", `Join ${sideWords(other.sides)}`, () => draft.join(part, other), context));
  if (part.sides.length > 1) {
    controls.unshift(action("split", "Split", () => draft.split(part), context));
  } else if (part.kind in ENDS) {
    const options = Object.entries(ENDS[part.kind]).map(([end, words]) => new Option(words, end));
    const select = make("select", { name: "end", ariaLabel: "Where it ends" }, ...options);
    select.value = part.end;
    select.onchange = () => {
      part.end = select.value;
      changed();
    };
    controls.push(select);
  }
  return controls;
}

/**
 * @param {Part} part
 * @param {Context} context
 */
function markControls(part, context) {
  const offers = context.offers.filter((offer) => offer.on.includes(part.kind));
  const present = part.symbols.map((id, index) => {
    const name = context.offers.find((offer) => offer.id === id)?.name ?? id;
    return chip(name, () => part.symbols.splice(index, 1), context);
  });
  if (part.pennants > 0) present.unshift(chip(counted(part.pennants, "pennant"), () => part.pennants--, context));
  const canFly = part.kind === "city" && part.pennants < MOST_PENNANTS;
  return [
    ...(canFly ? [action("pennant", "Add a pennant", () => part.pennants++, context)] : []),
    ...(offers.length > 0 ? symbolChoice(part, offers, context) : []),
    ...present,
  ];
}

/**
 * @param {string} name
 * @param {() => unknown} remove
 * @param {Context} context
 */
function chip(name, remove, context) {
  const button = action("remove", `${name} ×`, remove, context);
  return Object.assign(button, { className: "chip", ariaLabel: `${name}: remove one`, title: "Remove one" });
}

/**
 * @param {Part} part
 * @param {Offer[]} offers
 * @param {Context} context
 */
function symbolChoice(part, offers, { changed }) {
  const select = make("select", { name: "symbol", ariaLabel: "Add a symbol" }, new Option("Add a symbol", ""));
  for (const lender of new Set(offers.map((offer) => offer.lender))) {
    const options = offers.filter((offer) => offer.lender === lender).map(({ name, id }) => new Option(name, id));
    select.append(make("optgroup", { label: lender ? `From ${lender}` : "In your set" }, ...options));
  }
  // On Windows an arrow key picks the next entry at once, so open the list instead.
  select.onkeydown = (event) => {
    if (!event.key.startsWith("Arrow") || !("showPicker" in select)) return;
    event.preventDefault();
    select.showPicker();
  };
  select.onchange = () => {
    part.symbols.push(select.value);
    changed();
  };
  return [select];
}
