// One tile, to point at and change.

import { add, edit, remove } from "./changes.js";
import { awaited, backTo, button, iconButton, labelled, menu, refusalAt } from "./controls.js";
import { h, inputOf, redraw } from "./dom.js";
import { draggable } from "./dragging.js";
import { onDrop } from "./files.js";
import { form, upload } from "./form.js";
import { guessed } from "./opening.js";
import { picture } from "./picture.js";
import { choosePiece } from "./pieces.js";
import { canEdit, go, look, state } from "./state.js";

/** @import {Child, Sketch} from "./dom.js" */
/** @import {Choices, Edit, Emblem, Part, Place, PlacedEmblem, Shown, TileParts} from "./types.js" */

const WHERE = "tile";
/** `holding` names the symbol that waits for a part: "tray Wolf", or "part 1 0". */
let on = { tile: -1, part: -1, pointed: -1, holding: "" };

/** @type {(view: Shown, index: number) => Sketch} */
export function tileEditor(view, index) {
  if (on.tile !== index) on = { tile: index, part: -1, pointed: -1, holding: "" };
  /** @type {ReturnType<typeof look<TileParts>>} */
  const { answer, isSafe } = look({ ask: "tile", index });
  const tile = view.set.tiles[index];
  const at = /** @type {Place} */ (tile.at);
  const parts = answer?.parts ? answer : undefined;
  const own = view.set.tiles.filter((other) => other.at).length;
  const step = (/** @type {number} */ by) => go(`#tiles/${(index + by + own) % own}`);
  return h(
    "div.screen.editor",
    { key: "editor", "aria-busy": !isSafe },
    h(
      "div.heading",
      {},
      h("div", {}, backTo("All tiles", "#tiles"), h("h1", { tabindex: -1 }, tile.name)),
      h(
        "div.row",
        {},
        own > 1 && h("div.row.stepper", {}, iconButton("back", "Previous tile", () => step(-1)), h("small", {}, `${index + 1} of ${own}`), iconButton("next", "Next tile", () => step(1))),
        canEdit() && iconButton("copy", "Copy this tile", () => add({ do: "copy", at }, WHERE)),
        canEdit() && iconButton("bin", "Delete this tile", () => isSafe && remove(at, tile.name, WHERE), { class: "danger" }),
        canEdit() && button("New tile", () => add(view.set.new_tile), { icon: "plus" }),
        canEdit() && h("a.button.main", { href: "#tiles" }, "Done"),
      ),
    ),
    h(
      "div.felt.stage",
      { ondrop: canEdit() && onDrop((given) => upload(given, at, "art", WHERE)) },
      confirmation(view, tile.name),
      h(
        "div.sides",
        {},
        h("div.canvas", {}, picture(tile.picture, 480, { first: true, role: "img", "aria-label": tile.sides }), parts && overlay(parts, isSafe)),
        parts?.sides.map((side, nth) => h("div.side", { class: `side-${nth}` }, choices(side, true))),
      ),
      refusalAt(WHERE) || h("p.hint", { role: "status" }, parts ? hint(parts) : "…"),
      canEdit() && tray(view, parts, isSafe),
    ),
    h("div.panel", {}, parts ? panel(parts, at, isSafe) : awaited(answer)),
  );
}

/** @type {(parts: TileParts) => [string, Emblem][]} */
const emblems = ({ tray, parts, symbols }) => [
  ...tray.map((emblem) => /** @type {[string, Emblem]} */ ([`tray ${emblem.name}`, emblem])),
  ...[...parts.map((part) => part.symbols), symbols].flatMap((all, part) =>
    all.map((emblem, nth) => /** @type {[string, Emblem]} */ ([`part ${part} ${nth}`, emblem])),
  ),
];

/** @param {TileParts} parts */
const held = (parts) => emblems(parts).find(([name]) => name === on.holding)?.[1];

/** @param {TileParts} parts */
function hint(parts) {
  const [emblem, part] = [held(parts), parts.parts[on.pointed]];
  if (emblem) return `Where does “${emblem.name}” go? Choose a part that is lit.`;
  if (part) return `You are pointing at the ${part.name.toLowerCase()}. ${part.note ?? ""}`;
  return canEdit() ? "Set each side from its menu. Choose a part to split it or join it." : "Point at a part of the tile.";
}

/** @type {(choices: Choices, isSafe: boolean) => Sketch} */
const choices = ({ label, options, chosen }, isSafe) =>
  menu(label, options.map((option) => option.label), chosen, (nth) => act(options[nth].edit, isSafe), { disabled: !canEdit() });

/** @type {(change: Edit | null | undefined, isSafe: boolean) => Promise<unknown> | undefined} */
function act(change, isSafe) {
  on.holding = "";
  return change && isSafe ? edit(change, WHERE) : undefined;
}

/** @type {(parts: TileParts, nth: number, isSafe: boolean) => void} */
function choosePart(parts, nth, isSafe) {
  const emblem = held(parts);
  if (emblem && !emblem.targets[nth]) state.refusal = { where: WHERE, words: `“${emblem.name}” cannot stand there.` };
  else if (emblem) void act(emblem.targets[nth], isSafe);
  on.part = emblem || on.part !== nth ? nth : -1;
}

/** @type {(parts: TileParts, isSafe: boolean) => Sketch} */
function overlay(parts, isSafe) {
  const [emblem, lit] = [held(parts), parts.parts[on.pointed] ?? parts.parts[on.part]];
  const look = (/** @type {Part} */ part, /** @type {number} */ nth) =>
    emblem ? (emblem.targets[nth] ? "open" : "shut") : part === lit ? "lit" : lit?.related.includes(nth) && "related";
  const region = (/** @type {Part} */ part, /** @type {number} */ nth) =>
    h("path", {
      d: part.outline,
      class: look(part, nth),
      "data-part": nth,
      onpointerenter: () => (on.pointed = nth),
      onpointerleave: () => (on.pointed = -1),
      onclick: () => choosePart(parts, nth, isSafe),
    });
  return h("svg.parts", { viewBox: "0 0 100 100", "aria-hidden": true }, parts.parts.map(region));
}

/** @type {(parts: TileParts, name: string, emblem: Emblem, isSafe: boolean) => Sketch} */
function emblemButton(parts, name, emblem, isSafe) {
  const hold = (/** @type {string} */ what) => ((on.holding = what), (state.refusal = null), redraw());
  const drop = (/** @type {Element | null} */ under) => {
    const part = under?.closest("[data-part]")?.getAttribute("data-part");
    if (part) choosePart(parts, Number(part), isSafe);
    on.holding = "";
    redraw();
  };
  const dragging = draggable({ lift: () => hold(name), drop, click: () => hold(on.holding === name ? "" : name) });
  const props = { type: "button", key: name, disabled: !canEdit(), "aria-pressed": on.holding === name, ...dragging };
  return h("button.choice.emblem", props, picture(emblem.picture, 56), emblem.name);
}

/** @type {(view: Shown, parts: TileParts | undefined, isSafe: boolean) => Sketch} */
function tray(view, parts, isSafe) {
  const newSymbol = () => choosePiece(view.forms.new_pieces[0], (_, called) => ((on.holding = `tray ${called}`), redraw()));
  return h(
    "div.row.tray",
    { role: "group", "aria-label": "Symbols" },
    parts?.tray.map((own) => emblemButton(parts, `tray ${own.name}`, own, isSafe)),
    button("New symbol…", newSymbol, { icon: "plus" }),
    h("small", {}, parts?.tray.length ? "Drag a symbol onto the tile." : "A symbol marks a part, for a rule to look for."),
  );
}

/** @type {(parts: TileParts, at: Place, isSafe: boolean) => Child[]} */
function panel(parts, at, isSafe) {
  const { name } = parts.tile;
  const emblem = held(parts);
  const whole = { name: "Whole tile", note: null, actions: [], end: null, symbols: parts.symbols };
  const all = [...parts.parts, ...(emblem?.targets.at(-1) || parts.symbols.length ? [whole] : [])];
  const chip = (/** @type {typeof all[0]} */ part, /** @type {number} */ nth) =>
    button(part.name, () => choosePart(parts, nth, isSafe), {
      class: "chip",
      "data-part": nth,
      "aria-pressed": nth === on.part,
      disabled: !!emblem && !emblem.targets[nth],
      onpointerenter: () => (on.pointed = nth),
      onpointerleave: () => (on.pointed = -1),
    });
  const placed = (/** @type {PlacedEmblem} */ own, /** @type {number} */ nth) =>
    h(
      "div.row.placed",
      {},
      emblemButton(parts, `part ${on.part} ${nth}`, own, isSafe),
      choices(own.way, isSafe),
      canEdit() && iconButton("bin", `Take ${own.name} off`, () => act(own.take_off, isSafe)),
    );
  const part = all[on.part];
  const rename = (/** @type {Event} */ event) => edit({ do: "rename-tile", index: at.index, name: inputOf(event).value }, "name");
  const naming = labelled("Name", h("input", { type: "text", value: name, onchange: rename }), refusalAt("name"));
  return [
    h("section.card", { key: "tile" }, form(parts.form, naming)),
    h(
      "section.card",
      { key: "parts" },
      h("h2", {}, "Parts"),
      h("div.row", {}, all.map(chip)),
      part &&
        h(
          "div.part",
          { role: "group", "aria-label": part.name },
          part.note && h("p", {}, part.note),
          canEdit() && h("div.row", {}, part.actions.map((action) => button(action.label, () => act(action.edit, isSafe)))),
          part.end && labelled(part.end.label, choices(part.end, isSafe)),
          part.symbols.map(placed),
        ),
      labelled(parts.middle.label, choices(parts.middle, true)),
    ),
  ];
}

/** @type {(view: Shown, name: string) => Child} */
function confirmation(view, name) {
  const all = guessed.get(/** @type {string[]} */ ([]));
  const confirm = () => {
    const rest = all.filter((other) => other !== name);
    guessed.set(rest);
    const next = view.set.tiles.findIndex((tile) => rest.includes(tile.name));
    go(next < 0 ? "#tiles" : `#tiles/${next}`);
  };
  const words = h("span", {}, "These sides are guessed from the painting. Correct any that is wrong.");
  return all.includes(name) && h("div.guess", {}, words, button("The sides are right", confirm, { icon: "tick", class: "main" }));
}
