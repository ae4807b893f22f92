// The small things that every screen is made of.

import { h, inputOf } from "./dom.js";
import { picture } from "./picture.js";
import { isSamePlace, state } from "./state.js";

/** @import {Child, Props, Sketch} from "./dom.js" */
/** @import {Pictured, Place, Problem} from "./types.js" */

/** Strokes in a square of 24. */
const ICONS = {
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "m15 5 5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  cross: "m6 6 12 12M18 6 6 18",
  tick: "m5 13 4 4L19 7",
  next: "M5 12h14m-6-6 6 6-6 6",
  back: "M19 12H5m6-6-6 6 6 6",
  turn: "M19 13a7 7 0 1 1-2.5-6.4L19 9m0-5v5h-5",
  down: "M12 4v11m-5-4 5 5 5-5M5 20h14",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5m4-5v5",
  image: "M4 5h16v14H4zm0 11 5-5 4 4 2-2 5 5M15.5 9h.01",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM15 15l5 5",
  tiles: "M4 4h7v7H4zm9 0h7v7h-7zM4 13h7v7H4zm9 0h7v7h-7z",
  pieces: "M12 3a3 3 0 0 1 2.5 4.7L21 11l-1 2.5-4-.5 3 8h-5l-2-4-2 4H5l3-8-4 .5L3 11l6.5-3.3A3 3 0 0 1 12 3z",
  rules: "M6 3h12v18H6zm3 5h6m-6 4h6m-6 4h3",
  table: "M9 3h6v6h6v6h-6v6H9v-6H3V9h6zm0 6h6v6H9z",
  examples: "M12 6c-2-1.5-5-2-9-1.5v14c4-.5 7 0 9 1.5 2-1.5 5-2 9-1.5v-14c-4-.5-7 0-9 1.5v14",
  playtest: "M4 4v16h16M9 16v-5m4 5V7m4 9v-3",
  print: "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z",
  about: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zm0 8v6m0-9.5v.01",
  text: "m8 7-5 5 5 5m8-10 5 5-5 5M13.5 5l-3 14",
};
/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export const icon = (name) => h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: ICONS[name] }));

/** @type {(label: string, onclick: () => unknown, props?: Props & {icon?: Icon}) => Sketch} */
export const button = (label, onclick, { icon: name, ...props } = {}) =>
  h("button.button", { type: "button", key: label, onclick, ...props }, name && icon(name), label);

/** @type {(name: Icon, label: string, onclick: () => unknown, props?: Props) => Sketch} */
export const iconButton = (name, label, onclick, props = {}) =>
  h("button.round", { type: "button", key: name, "aria-label": label, title: label, onclick, ...props }, icon(name));

/** @type {(label: string, href: string, isMain?: boolean) => Sketch} The step after this screen. */
export const onward = (label, href, isMain = true) => h("a.button", { href, class: isMain && "main" }, label, icon("next"));

/** @type {(title: string, about: Child, ...actions: Child[]) => Sketch} */
export const heading = (title, about, ...actions) =>
  h("div.heading", {}, h("div", {}, h("h1", { tabindex: -1 }, title), h("p", {}, about)), h("div.row", {}, actions));

/** @type {(label: string, href: string) => Sketch} */
export const backTo = (label, href) => h("a.back", { href }, icon("back"), label);

/** @type {(count: number, noun: string) => string} */
export const some = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(label: string, control: Sketch, ...after: Child[]) => Sketch} */
export const labelled = (label, control, ...after) =>
  h("div.field", { key: label }, h("label", {}, h("span.label", {}, label), control), after);

/** @type {Map<string, number>} What was chosen, until the engine has answered. */
const choosing = new Map();

/** @type {(name: string, labels: string[], chosen: number | null, choose: (index: number) => unknown, props?: Props) => Sketch} */
export function menu(name, labels, chosen, choose, props = {}) {
  const onchange = async (/** @type {Event} */ event) => {
    const index = Number(inputOf(event).value);
    choosing.set(name, index);
    await choose(index);
    if (choosing.get(name) === index) choosing.delete(name);
  };
  const value = String((state.changing ? choosing.get(name) : undefined) ?? chosen ?? "");
  const options = labels.map((label, index) => h("option", { value: String(index) }, label));
  return h("select", { "aria-label": name, value, onchange, ...props }, options);
}

/** @param {string} where */
export const refusalAt = (where) => state.refusal?.where === where && h("p.problem.error", { role: "alert" }, state.refusal.words);

/** @param {Place | null} at */
export const problemsAt = (at) => state.view?.problems.filter((problem) => isSamePlace(problem.at, at)) ?? [];

/** @param {Problem} problem */
export const told = (problem) => h("p.problem", { class: problem.severity }, problem.words);

/** @param {Place | null} at */
export function badge(at) {
  const worst = ["error", "warning"].flatMap((severity) => problemsAt(at).filter((problem) => problem.severity === severity))[0];
  return worst && h("span.badge", { class: worst.severity }, worst.label);
}

/** @type {(title: string, describe: () => (Child | Child[])[]) => void} */
export function openDialog(title, describe) {
  const top = () => h("div.top", {}, h("h2", { id: "dialog-title" }, title), iconButton("cross", "Close", closeDialog));
  state.dialog = () => [top(), ...describe().flat()];
}

export function closeDialog() {
  // Closed by the browser, it hands the focus back.
  document.querySelector("dialog")?.close();
  state.dialog = null;
}

/** @type {(all: Pictured[], choose: (one: Pictured) => unknown, size?: number) => Sketch} */
export function gallery(all, choose, size = 72) {
  const one = (/** @type {Pictured} */ own) =>
    h("button.choice", { type: "button", onclick: () => choose(own) }, picture(own.picture, size), own.name);
  return h("div.gallery", { style: { "--size": `${size}px` } }, all.map(one));
}

/** @type {(answer?: {refused?: string}) => Sketch} In place of what has not come. */
export const awaited = (answer) =>
  answer?.refused ? h("p.problem.error", {}, answer.refused) : h("p.awaited", { role: "status" }, "One moment…");

/** A payment, which breaks only between its terms. */
export const sum = (/** @type {string} */ words) => words.split(/(?<=:) | (?=\+ )/).flatMap((term) => [h("span.term", {}, term), " "]);
