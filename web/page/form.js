// Lays out the engine's forms. Each field is saved as soon as it is changed.

import { change, edit } from "./changes.js";
import { button, closeDialog, gallery, labelled, menu, openDialog, problemsAt, refusalAt, told } from "./controls.js";
import { h, inputOf } from "./dom.js";
import { contents, fileButton, onDrop } from "./files.js";
import { canEdit, state } from "./state.js";

/** @import {Child, Sketch} from "./dom.js" */
/** @import {Given} from "./files.js" */
/** @import {Field, Form, Place} from "./types.js" */
/** @typedef {{at: Place, field: Field, where: string, set: (value: unknown) => Promise<unknown>}} Slot */

/** @type {Map<string, unknown>} What was entered, until it is saved or while it is refused. */
const entered = new Map();
/** The menu in which someone is typing words of their own. */
let typingIn = "";

/** @type {(form: Form, first?: Child) => Sketch} */
export function form({ at, fields }, first) {
  const fold = fields.findIndex(({ kind }) => kind === "more");
  const [usual, more] = fold < 0 ? [fields, []] : [fields.slice(0, fold), fields.slice(fold + 1)];
  const hasProblem = (/** @type {Field} */ { key }) => problemsAt(at).some((problem) => problem.key === key);
  const elsewhere = problemsAt(at).filter((problem) => !fields.some(({ key }) => key === problem.key));
  const laidOut = (/** @type {Field[]} */ all) => h("div.fields", {}, all === usual && first, all.map((field) => one(at, field)));
  return h(
    "fieldset.form",
    { key: JSON.stringify(at), disabled: !canEdit() },
    elsewhere.map(told),
    laidOut(usual),
    more.length > 0 && h("details", { open: more.some(hasProblem) || undefined }, h("summary", {}, fields[fold].label), laidOut(more)),
  );
}

/** @type {(at: Place, field: Field) => Sketch} */
function one(at, field) {
  const where = JSON.stringify([at, field.key]);
  const set = async (/** @type {unknown} */ value) => {
    entered.set(where, value);
    await edit({ do: "set", at, keys: { [field.key]: value } }, where);
    if (entered.get(where) === value) entered.delete(where);
  };
  const slot = { at, where, set, field: entered.has(where) ? { ...field, value: entered.get(where) } : field };
  const problems = [refusalAt(where), ...problemsAt(at).filter(({ key }) => key === field.key).map(told)];
  const laid = (KINDS[field.kind] ?? typed)(slot, problems);
  laid.props.class = field.kind;
  return laid;
}

/** @type {(slot: Slot, problems: Child[]) => Sketch} */
function typed({ field, where, set }, problems) {
  const { kind, value, usual, min, max, step } = field;
  const onchange = (/** @type {Event} */ event) => {
    const input = inputOf(event);
    const text = input.value.trim();
    const items = text.split(kind === "words" ? /\s*[,;]\s*/ : /[\s,;]+/).filter(Boolean);
    const numbers = kind === "number" ? [Number(text)] : kind === "numbers" ? items.map(Number) : [];
    const { badInput, rangeOverflow, rangeUnderflow } = input.validity;
    if (badInput || rangeOverflow || rangeUnderflow || numbers.some(Number.isNaN)) {
      state.refusal = { where, words: kind === "number" ? `Give a number from ${min} to ${max}.` : "Give numbers, with commas between." };
      return;
    }
    void set(!text ? null : kind === "number" ? numbers[0] : kind === "numbers" ? numbers : kind === "words" ? items : text);
  };
  const props = { value: Array.isArray(value) ? value.join(", ") : String(value ?? ""), placeholder: usual, onchange };
  const type = kind === "number" ? "number" : "text";
  const control = kind === "prose" ? h("textarea", { rows: 3, ...props }) : h("input", { type, min, max, step, ...props });
  return labelled(field.label, control, ...problems);
}

/** @type {(label: string, checked: boolean, toggle: (checked: boolean) => unknown) => Sketch} */
export const tick = (label, checked, toggle) =>
  h("label.tick", {}, h("input", { type: "checkbox", checked, onchange: (/** @type {Event} */ e) => toggle(inputOf(e).checked) }), label);

/** @type {(label: string, props: object, ...children: (Child | Child[])[]) => Sketch} */
const group = (label, props, ...children) =>
  h("div.field", { key: label, role: "group", "aria-label": label, ...props }, h("span.label", {}, label), ...children);

/** @type {(given: Given[], at: Place, key: string, where?: string) => Promise<unknown>} */
export async function upload(given, at, key, where) {
  const files = await contents(given.slice(0, 1));
  return files && change({ ask: "upload", at, key }, { files, where });
}

/** @type {Partial<Record<Field["kind"], typeof typed>>} */
const KINDS = {
  flag: ({ field, set }, problems) =>
    h("div.field", { key: field.key }, tick(field.label, field.value === true, (on) => set(on === field.usual ? null : on)), problems),

  colour({ field, set }, problems) {
    const onchange = (/** @type {Event} */ event) => set(inputOf(event).value);
    const input = h("input", { type: "color", "aria-label": field.label, value: field.value ?? "#6f8f4a", onchange });
    return group(field.label, {}, h("div.row", {}, input, field.value ? button("Use the usual one", () => set(null)) : "The usual one"), problems);
  },

  ticks({ field, set }, problems) {
    const ticked = /** @type {string[]} */ (field.value ?? []);
    const toggle = (/** @type {string} */ word, /** @type {boolean} */ on) => {
      const next = on ? [...ticked, word] : ticked.filter((own) => own !== word);
      return set(next.length ? next : null);
    };
    const all = (field.options ?? []).map(({ label, value = "" }) => tick(label, ticked.includes(value), (on) => toggle(value, on)));
    return group(field.label, {}, h("div.columns", {}, all), problems);
  },

  picture({ at, field, where, set }, problems) {
    const take = (/** @type {Given[]} */ given) => upload(given, at, field.key, where);
    const choose = () =>
      openDialog("Choose a picture", () => [gallery(state.catalogue.pictures, ({ id }) => (closeDialog(), set(field.is_list ? [id] : id)))]);
    const buttons = [
      field.has_library && button("Pick a picture…", choose),
      fileButton("Use your own…", take, { accept: "image/*" }, "image"),
      !!field.value && button("Remove", () => set(null), { class: "quiet" }),
    ];
    return group(field.label, { ondrop: onDrop(take) }, h("div.row", {}, buttons), problems);
  },

  menu(slot, problems) {
    const { at, field, where } = slot;
    const options = field.options ?? [];
    if (typingIn === where) {
      const set = async (/** @type {unknown} */ words) => {
        await slot.set(words);
        if (state.refusal?.where !== where) typingIn = "";
      };
      const leave = button("Back to the menu", () => ((typingIn = ""), (state.refusal = null)), { class: "quiet" });
      return typed({ ...slot, set }, [...problems, leave]);
    }
    const isOwn = (field.chosen ?? null) === null;
    const labels = [...options.map(({ label }) => label), ...(isOwn ? [[field.value ?? "…"].flat().join(", ")] : [])];
    const choose = (/** @type {number} */ index) => {
      if (index === labels.length) typingIn = where;
      return index < options.length && edit({ do: "set", at, keys: options[index].keys }, where);
    };
    const control = menu(field.label, field.is_open ? [...labels, "Other words…"] : labels, field.chosen ?? options.length, choose);
    return labelled(field.label, control, ...problems);
  },
};
