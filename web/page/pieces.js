// Symbols, terrains, figures, tokens, places, dice and bags.

import { addressOf, edit, remove } from "./changes.js";
import { backTo, badge, button, closeDialog, gallery, heading, icon, labelled, onward, openDialog, problemsAt, refusalAt } from "./controls.js";
import { h, inputOf } from "./dom.js";
import { fileButton } from "./files.js";
import { form, upload } from "./form.js";
import { picture } from "./picture.js";
import { canEdit, go, isSamePlace, route, state } from "./state.js";

/** @import {Given} from "./files.js" */
/** @import {NewPiece, Piece, Place, Shown} from "./types.js" */

/** @type {(kind: NewPiece, then: (made: Place, name: string) => void) => void} */
export function choosePiece(kind, then) {
  let name = "";
  const make = async (/** @type {string | null} */ look, /** @type {Given[]} */ given = []) => {
    closeDialog();
    const called = name || (given[0]?.[1].name.replace(/\.\w+$/, "") ?? "");
    const made = (await edit({ ...kind.edit, name: called, picture: look }))?.made;
    if (made && given.length) await upload(given, made, "picture");
    if (made) then(made, state.view?.forms?.pieces.find((piece) => isSamePlace(piece.form.at, made))?.name ?? "");
  };
  if (!kind.pictures) return void make(null);
  const isOpen = kind.pictures === "library";
  const pictures = kind.pictures === "library" ? state.catalogue.pictures : kind.pictures;
  const oninput = (/** @type {Event} */ event) => (name = inputOf(event).value);
  openDialog(`New ${kind.label.toLowerCase()}`, () => [
    h(
      "div.row.naming",
      {},
      labelled("Name", h("input", { type: "text", placeholder: "Leave empty to use the picture's name", value: name, oninput })),
      isOpen && fileButton("Your own picture…", (given) => make(null, given), { accept: "image/*" }, "image"),
    ),
    gallery(pictures, ({ id }) => make(id), isOpen ? 72 : 128),
  ]);
}

/** @param {Shown} view */
export function piecesScreen({ forms }) {
  const open = forms.pieces[route().index ?? -1];
  if (open) return pieceEditor(open);
  const card = (/** @type {Piece} */ piece, /** @type {number} */ index) =>
    h(
      "li",
      { key: piece.sort + piece.name },
      h("a.card.piece", { href: `#pieces/${index}` }, picture(piece.picture, 128), h("b", {}, piece.name), h("small", {}, piece.sort), badge(piece.form.at)),
    );
  const adding = (/** @type {NewPiece} */ kind) =>
    h(
      "li",
      {},
      h("button.card.offer", { type: "button", onclick: () => choosePiece(kind, (made) => go(addressOf(made))) }, h("b", {}, icon("plus"), kind.label), h("span", {}, kind.about)),
    );
  const hasSome = forms.pieces.length > 0;
  return h(
    "div.screen",
    { key: "pieces" },
    heading("Pieces", hasSome ? "What your expansion brings, beside its tiles." : "Most expansions begin with one symbol. Add it here, and put it on a tile.", onward("Rules", "#rules", hasSome)),
    hasSome && h("ul.cards.narrow", {}, forms.pieces.map(card)),
    canEdit() && h("section", {}, h("h2", {}, "Add a piece"), h("ul.cards", {}, forms.new_pieces.map(adding))),
  );
}

/** @param {Piece} piece */
function pieceEditor({ name, sort, picture: subject, form: fields }) {
  const isForTiles = ["terrain", "place"].includes(fields.at.table) || problemsAt(fields.at).some(({ label }) => label === "On no tile");
  return h(
    "div.screen.editor",
    { key: "piece" },
    h("div.heading", {}, h("div", {}, backTo("All pieces", "#pieces"), h("h1", { tabindex: -1 }, name)), isForTiles ? onward("Put it on a tile", "#tiles") : onward("Give it a rule", "#rules/new")),
    h("div.felt.stage", {}, picture(subject, 300, { class: "portrait", first: true }), h("p.hint", {}, sort)),
    h(
      "div.panel",
      {},
      h("section.card", {}, form(fields), refusalAt("piece"), canEdit() && h("div.row", {}, button("Delete", () => remove(fields.at, name, "piece"), { icon: "bin", class: "danger" }))),
    ),
  );
}
