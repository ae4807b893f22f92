// What surrounds every screen: the way between them, undo, and news.

import { addressOf, history, travel } from "./changes.js";
import { button, closeDialog, heading, icon, iconButton, onward, some } from "./controls.js";
import { h } from "./dom.js";
import { examplesScreen } from "./examples.js";
import { form } from "./form.js";
import { start } from "./opening.js";
import { piecesScreen } from "./pieces.js";
import { playtestScreen } from "./playtest.js";
import { printScreen, saveSet } from "./print.js";
import { rulesScreen } from "./rules.js";
import { startScreen } from "./start.js";
import { canEdit, route, state } from "./state.js";
import { tableScreen } from "./table.js";
import { textScreen } from "./text.js";
import { tilesScreen } from "./tiles.js";

/** @import {Icon} from "./controls.js" */
/** @import {Child, Sketch} from "./dom.js" */
/** @import {Problem, Shown, View} from "./types.js" */

/** @param {Shown} view */
const aboutScreen = ({ forms }) =>
  h("div.screen.slim", { key: "about" }, heading("Title", "This goes on the cards, the book and the box.", h("a.button", { href: "#text" }, "See the set as text"), onward("Tiles", "#tiles")), h("section.card", {}, form(forms.about)));

/** @type {[name: Icon, label: string, screen: (view: Shown) => Sketch][]} */
const SCREENS = [
  ["tiles", "Tiles", tilesScreen],
  ["pieces", "Pieces", piecesScreen],
  ["rules", "Rules", rulesScreen],
  ["table", "Table", tableScreen],
  ["examples", "Examples", examplesScreen],
  ["playtest", "Playtest", playtestScreen],
  ["print", "Print", printScreen],
  ["about", "Title", aboutScreen],
  ["text", "Text", textScreen],
];

/** @returns {Child[]} */
export function frame() {
  const view = route().screen === "start" ? null : state.view;
  const isShown = !!view?.set && !!view.forms;
  const wanted = isShown ? route().screen : "text";
  const [name, , screen] = SCREENS.find(([own]) => own === wanted) ?? SCREENS[0];
  const link = (/** @type {typeof SCREENS[0]} */ [own, label]) =>
    h("a", { href: `#${own}`, "aria-current": own === name && "page", "aria-disabled": !isShown && own !== "text" }, icon(own), label);
  document.title = view?.set ? `${view.set.name} · bastide studio` : "bastide studio";
  return [
    header(view),
    view && h("nav", { "aria-label": "Screens" }, SCREENS.map(link)),
    h("main", { class: !view && "alone" }, banners(view, name === "text"), view ? screen(/** @type {Shown} */ (view)) : startScreen()),
    h("div.news", { "aria-live": "polite" }, job(), message()),
    state.dialog &&
      h(
        "dialog",
        { "aria-labelledby": "dialog-title", mounted: openModally, oncancel: closeDialog, onclick: (/** @type {Event} */ e) => e.target === e.currentTarget && closeDialog() },
        h("div.stack", {}, state.dialog()),
      ),
  ];
}

/** @param {HTMLDialogElement} dialog */
function openModally(dialog) {
  dialog.showModal();
  if (matchMedia("(pointer: fine)").matches) /** @type {HTMLElement | null} */ (dialog.querySelector("input[type=text], input[type=url]"))?.focus();
}

/** @param {View | null} view */
function header(view) {
  const { undo, redo } = history();
  const mark = h("svg.logo", { viewBox: "4 5 24 24", "aria-hidden": true }, h("path", { d: "M6 26V8h4.5v3.5h3.25V8h4.5v3.5h3.25V8H26v18h-6.5v-5.5a3.5 3.5 0 0 0-7 0V26z" }));
  const status = !canEdit() ? "Only for looking" : state.trouble ? "Not saved" : state.changing ? "Saving…" : state.home.keptWhere;
  return h(
    "header",
    {},
    h("a.brand", { href: state.access === "read" ? "#tiles" : "#start", title: "Start" }, mark, h("span", {}, "bastide")),
    view ? h("a.title", { href: "#about" }, view.set?.name ?? view.file) : state.view && h("a.title", { href: "#tiles" }, `Back to ${state.view.set?.name ?? state.view.file}`),
    view && h("small.saved", {}, status),
    view &&
      canEdit() && [
        iconButton("undo", "Undo", () => travel("undo"), { disabled: !undo.length }),
        iconButton("redo", "Redo", () => travel("redo"), { disabled: !redo.length }),
      ],
  );
}

/** @type {(view: View | null, isText: boolean) => Child[]} */
function banners(view, isText) {
  /** @type {(kind: string, words: string, action?: Child) => Sketch} */
  const banner = (kind, words, action) => h("div.problem.banner", { key: words, class: kind, role: "alert" }, h("span", {}, words), action);
  const set = view?.is_bundled && state.access === "write" && view.set;
  const errors = view?.problems.filter(({ severity }) => severity === "error") ?? [];
  const listed = (/** @type {Problem} */ { at, words }) => h("li", {}, h("a", { href: at ? addressOf(at) : "#text" }, words));
  const stale = view?.is_current ? "" : " You see it as it last was without any.";
  return [
    state.trouble && banner("error", state.trouble, state.home.shelf && button("Download the set", saveSet, { icon: "down" })),
    state.access === "needs-key" && banner("warning", "To change the set, open the address that bastide printed after “Edit at”."),
    set && banner("note", "This set comes with bastide.", button("Change a copy of it", () => start(`My ${set.name}`, set.id))),
    view?.error && banner("error", view.error),
    errors.length > 0 && !isText && h("details.problem.error.banner", {}, h("summary", {}, `The set has ${some(errors.length, "mistake")}.${stale}`), h("ul", {}, errors.map(listed))),
  ];
}

function job() {
  if (!state.job) return;
  const { title, done, due, stopper } = state.job;
  const bar = h("progress", due ? { key: "known", max: due, value: done, "aria-label": title } : { "aria-label": title });
  return h("div.toast.job", {}, h("span", {}, `${title}…`), bar, button("Stop", () => stopper.abort()));
}

function message() {
  if (!state.message) return;
  const { words, isBad, action } = state.message;
  const dismiss = () => (state.message = null);
  return h(
    "div.toast",
    { class: isBad && "bad", role: isBad ? "alert" : "status" },
    h("span", {}, words),
    action && button(action.label, () => (dismiss(), action.run())),
    iconButton("cross", "Dismiss", dismiss),
  );
}
