// The set's own file, with its faults at their lines.

import { change } from "./changes.js";
import { button, heading } from "./controls.js";
import { h, inputOf, redraw } from "./dom.js";
import { canEdit, noteOnSet, state } from "./state.js";

/** @import {Problem, View} from "./types.js" */
/** What was typed and is not saved yet, and the text on which it builds. */
/** @typedef {{text: string, revision: string | null}} Draft */

const PAUSE_MS = 500;
const kept = noteOnSet("tab", "draft");
const draft = () => kept.get(/** @type {Draft | null} */ (null));
let [timer, isSaving] = [0, false];

async function save() {
  clearTimeout(timer);
  timer = 0;
  const sent = draft();
  if (!sent || isSaving || sent.revision !== state.view?.revision) return;
  isSaving = true;
  const { refused } = await change({ ask: "text", ...sent }, { where: "text" });
  isSaving = false;
  const now = draft();
  if (!refused) kept.set(now?.text === sent.text ? null : now && { ...now, revision: state.view?.revision });
  redraw();
  if (!refused) await save();
}

/** @param {View} view */
export function textScreen(view) {
  const typed = draft();
  const text = typed?.text ?? view.text;
  const lines = text.split("\n");
  const oninput = (/** @type {Event} */ event) => {
    kept.set({ text: inputOf(event).value, revision: typed ? typed.revision : view.revision });
    clearTimeout(timer);
    timer = setTimeout(save, PAUSE_MS);
  };
  const here = text === view.text ? view.problems.filter((problem) => problem.is_here) : [];
  const mark = (/** @type {Problem} */ { line, severity, message }) =>
    h("div.mark", { class: severity, style: { "--line": line - 1, "--length": lines[line - 1]?.length ?? 0 } }, h("span", {}, message));
  const longest = lines.reduce((most, line) => Math.max(most, line.length), 0);
  return h(
    "div.screen.editor.source",
    { key: "text" },
    heading("Text", `The same set as ${view.file}, for those who like to type. Changes are saved as you go.`),
    h(
      "div.code",
      {},
      h(
        "div.lines",
        { style: { "--lines": lines.length, "--longest": longest } },
        h("pre", { "aria-hidden": true }, lines.map((_, nth) => nth + 1).join("\n")),
        [...new Map(here.toReversed().map((problem) => [problem.line, problem])).values()].map(mark),
        h("textarea", { "aria-label": "The set's text", value: text, readonly: !canEdit(), wrap: "off", spellcheck: "false", autocapitalize: "off", oninput, onblur: save }),
      ),
    ),
    h(
      "div.panel",
      {},
      typed && !isSaving && (!timer || typed.revision !== view.revision || state.refusal?.where === "text") && unsaved(view, typed),
      view.problems.length ? view.problems.map((problem) => listed(problem, lines)) : !view.error && !typed && h("p.problem.fine", {}, "No mistakes, and nothing to warn of."),
    ),
  );
}

/** @type {(view: View, typed: Draft) => import("./dom.js").Sketch} */
function unsaved({ revision }, typed) {
  const why = typed.revision === revision ? (state.refusal?.words ?? "It was typed before you last left the page.") : "The set was changed from elsewhere while you typed.";
  const insist = () => (kept.set({ ...typed, revision }), save());
  return h(
    "div.problem.error",
    { role: "alert" },
    h("p", {}, `This text is not saved. ${why}`),
    h("div.row", {}, button("Save this text", insist), button("Discard it", () => kept.set(null))),
  );
}

/** @type {(problem: Problem, lines: string[]) => import("./dom.js").Sketch} */
function listed({ severity, file, line, message, help, is_here }, lines) {
  const show = () => {
    const start = lines.slice(0, line - 1).reduce((sum, own) => sum + own.length + 1, 0);
    const area = /** @type {HTMLTextAreaElement} */ (document.querySelector(".code textarea"));
    area.focus({ preventScroll: true });
    area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    area.closest(".code")?.scrollTo(0, (area.offsetHeight * Math.max(0, line - 6)) / lines.length);
  };
  const where = is_here ? button(`Line ${line}`, show, { class: "quiet" }) : h("b", {}, `${file}, line ${line}`);
  return h("div.problem", { class: severity }, where, h("p", {}, message), h("small", {}, help));
}
