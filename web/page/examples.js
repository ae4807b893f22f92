// The scoring examples that go on the cards, turn by turn.

import { edit, remove } from "./changes.js";
import { awaited, backTo, badge, button, heading, icon, iconButton, onward, problemsAt, refusalAt, sum } from "./controls.js";
import { h, inputOf } from "./dom.js";
import { form } from "./form.js";
import { picture } from "./picture.js";
import { canEdit, look, route } from "./state.js";

/** @import {Example, Player, Shown, Step} from "./types.js" */

let on = { id: "", step: 0 };

/** @param {Step} step */
export const stepTold = ({ title, actions, payments }) => [
  h("b", {}, title),
  ...actions.map((words) => h("p", {}, words)),
  ...payments.map((words) => h("p.payment", {}, sum(words))),
];

/** @type {(view: Shown, id: string, step: number) => import("./types.js").Subject} */
const subject = ({ version }, id, step) => ({ is: "example", id, step, version });

/** @param {Shown} view */
export function examplesScreen(view) {
  const open = view.examples[route().index ?? -1];
  if (open) return exampleEditor(view, open);
  const card = (/** @type {Example} */ { id, title, steps, form }) =>
    h(
      "li",
      { key: id },
      h("a.card.example", { href: `#examples/${form.at.index}` }, h("span.felt", {}, steps !== null && picture(subject(view, id, steps), 400)), h("b", {}, title), badge(form.at)),
    );
  const adding = h("li", { key: "+" }, h("a.card.offer", { href: "#table" }, h("b", {}, icon("plus"), "New example"), h("span", {}, "Lay it on the table, and keep the moves")));
  const hasSome = view.examples.length > 0;
  return h(
    "div.screen",
    { key: "examples" },
    heading("Examples", "They are printed on the cards, with the sums that the computer found.", onward("Playtest", "#playtest", hasSome)),
    hasSome
      ? h("ul.cards.wide", {}, view.examples.map(card), canEdit() && adding)
      : h(
          "div.felt",
          {},
          h("div.empty", {}, h("h2", {}, "No examples yet"), h("p", {}, "Lay a few tiles on the table and keep the moves. Or open a rule, and let the computer find an example of it."), onward("To the table", "#table")),
        ),
  );
}

/** @type {(view: Shown, example: Example) => import("./dom.js").Sketch} */
function exampleEditor(view, { id, title, steps, accept, form: fields }) {
  if (on.id !== id) on = { id, step: steps ?? 0 };
  const step = Math.min(on.step, steps ?? 0);
  /** @type {ReturnType<typeof look<{players: Player[], log?: Step[]}>>} */
  const { answer } = look({ ask: "example", id });
  const hasOtherScore = problemsAt(fields.at).some(({ code }) => code === "wrong-expectation");
  const oninput = (/** @type {Event} */ event) => (on.step = Number(inputOf(event).value));
  const score = (/** @type {Player} */ { name, colour }, /** @type {number} */ nth) =>
    h("li.seat", { style: { "--colour": colour } }, h("b", {}, name), h("output", { "aria-label": `${name}'s points` }, answer?.log?.[step - 1]?.scores[nth] ?? 0));
  const told = (/** @type {Step} */ own, /** @type {number} */ nth) => h("li", { "aria-current": nth + 1 === step, onclick: () => (on.step = nth + 1) }, stepTold(own));
  const stage = [
    picture(subject(view, id, step), 720, { class: "position", first: true }),
    h(
      "div.row.stepping",
      {},
      iconButton("back", "Turn before", () => (on.step = step - 1), { disabled: step === 0 }),
      h("input", { type: "range", min: 0, max: steps, value: String(step), "aria-label": "Turn", oninput }),
      iconButton("next", "Next turn", () => (on.step = step + 1), { disabled: step === steps }),
    ),
  ];
  return h(
    "div.screen.editor",
    { key: "example" },
    h("div.heading", {}, h("div", {}, backTo("All examples", "#examples"), h("h1", { tabindex: -1 }, title)), onward("Playtest", "#playtest")),
    h("div.felt.stage", {}, steps === null ? h("p.hint", {}, "This example can no longer be played. Undo the change that spoiled it, or delete it.") : stage),
    h(
      "div.panel",
      {},
      steps !== null && (answer?.log ? [h("ul.seats", {}, answer.players.map(score)), h("ol.log", {}, answer.log.map(told))] : awaited(answer)),
      h(
        "section.card",
        {},
        form(fields),
        refusalAt("example"),
        canEdit() &&
          h(
            "div.row",
            {},
            hasOtherScore && accept && button("The new score is right", () => edit(accept, "example"), { icon: "tick", class: "main" }),
            button("Delete", () => remove(fields.at, title, "example"), { icon: "bin", class: "danger" }),
          ),
      ),
    ),
  );
}
