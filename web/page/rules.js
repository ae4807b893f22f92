// The set's rules, each built from menus beside its card.

import { add, remove } from "./changes.js";
import { awaited, backTo, badge, button, heading, icon, onward, refusalAt } from "./controls.js";
import { h } from "./dom.js";
import { form } from "./form.js";
import { picture } from "./picture.js";
import { askLong, canEdit, go, look, route } from "./state.js";

/** @import {Edit, Form, Rule, Shown, Subject} from "./types.js" */
/** @typedef {{about: string, title: string, words: string, edit: Edit}} Idea */

/** @param {Shown} view */
export function rulesScreen({ set, problems }) {
  const { item, index } = route();
  const open = set.rules[index ?? -1];
  if (open) return ruleEditor(open);
  if (canEdit() && (item === "new" || !set.rules.length)) return ideas(set.rules.length > 0);
  const card = (/** @type {Rule} */ rule) =>
    h(
      "li",
      { key: rule.id },
      h("a.card.rule", { href: `#rules/${rule.at.index}` }, h("h2", {}, rule.title), h("p", {}, rule.words), !rule.is_played && h("small", {}, "Printed, but not played"), badge(rule.at)),
    );
  const adding = h("li", { key: "+" }, h("a.card.offer", { href: "#rules/new" }, h("b", {}, icon("plus"), "New rule"), h("span", {}, "Begin with an idea, and change it from menus")));
  const isUnfinished = canEdit() && problems.some(({ label }) => label === "Needs a rule");
  const next = isUnfinished ? onward("A piece still needs a rule", "#rules/new") : onward("Try them on the table", "#table");
  return h(
    "div.screen",
    { key: "rules" },
    heading("Rules", set.rules.length ? "The computer plays these, and writes their cards." : "This set has no rules of its own.", next),
    h("ul.cards.wide", {}, canEdit() && adding, set.rules.map(card)),
  );
}

/** @param {boolean} hasRules */
function ideas(hasRules) {
  /** @type {ReturnType<typeof look<{ideas?: Idea[]}>>} */
  const { answer } = look({ ask: "ideas" });
  const all = answer?.ideas ?? [];
  const offer = (/** @type {Idea} */ idea) => h("li", {}, h("button.card.idea", { type: "button", onclick: () => add(idea.edit) }, h("b", {}, idea.title), idea.words));
  const group = (/** @type {string} */ about) =>
    h("section", { key: about, "aria-label": about }, h("h2", {}, about), h("ul.cards.wide", {}, all.filter((idea) => idea.about === about).map(offer)));
  return h(
    "div.screen",
    { key: "ideas" },
    heading("New rule", "Choose the one that is nearest to your idea. You can change every part of it.", hasRules && button("Cancel", () => go("#rules"))),
    all.length ? h("div.ideas", {}, [...new Set(all.map((idea) => idea.about))].map(group)) : awaited(answer),
  );
}

/** @param {Rule} rule */
function ruleEditor({ at, id, title, words, is_played }) {
  /** @type {ReturnType<typeof look<{form?: Form, card: Subject}>>} */
  const { answer, isFresh } = look({ ask: "rule", index: at.index });
  const find = async () => {
    const found = await askLong("Searching for an example", { ask: "find", rule: id });
    if (found?.edit) await add(found.edit);
  };
  const buttons = [
    is_played && button("Find an example", find, { icon: "search" }),
    button("Delete", () => remove(at, title, "rule"), { icon: "bin", class: "danger" }),
  ];
  return h(
    "div.screen.editor.turned",
    { key: "rule", "aria-busy": !isFresh },
    h("div.heading", {}, h("div", {}, backTo("All rules", "#rules"), h("h1", { tabindex: -1 }, title)), onward("Try it on the table", "#table")),
    h(
      "div.panel",
      {},
      h("p.sentence", { role: "status" }, words),
      h("section.card.menus", {}, answer?.form ? form(answer.form) : awaited(answer), refusalAt("rule"), canEdit() && h("div.row", {}, buttons)),
    ),
    h("div.felt.stage", {}, answer?.card && picture(answer.card, 560, { class: "playing-card", role: "img", "aria-label": "Its card" }), h("p.hint", {}, "The card that it is printed on")),
  );
}
