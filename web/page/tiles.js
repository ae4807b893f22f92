// All the set's tiles.

import { add } from "./changes.js";
import { badge, heading, icon, onward, some } from "./controls.js";
import { h } from "./dom.js";
import { fileButton } from "./files.js";
import { guessed, open } from "./opening.js";
import { TILE_SIZE, picture } from "./picture.js";
import { canEdit, route } from "./state.js";
import { tileEditor } from "./tile.js";

/** @import {Shown, Tile, TileOffer} from "./types.js" */



/** @param {Shown} view */
export function tilesScreen(view) {
  const { set } = view;
  const { index } = route();
  if (index !== undefined && set.tiles[index]?.at) return tileEditor(view, index);
  const count = set.tiles.reduce((sum, tile) => sum + tile.count, 0);
  const isEmpty = set.tiles.length === 0;
  const about = isEmpty ? "No tiles yet." : `${some(count, "tile")} of ${some(set.tiles.length, "kind")}. Open one to ${canEdit() ? "change" : "explore"} it.`;
  const adding = h("li", { key: "+" }, h("button.tile.new", { type: "button", onclick: () => add(set.new_tile) }, h("span.face", {}, icon("plus")), h("b", {}, "New tile")));
  return h(
    "div.screen",
    { key: "tiles" },
    heading(
      "Tiles",
      about,
      canEdit() && fileButton("Add paintings…", open, { multiple: true, accept: "image/*" }, "image"),
      !isEmpty && (view.forms.pieces.length ? onward("Rules", "#rules") : onward("Pieces", "#pieces")),
    ),
    h(
      "div.felt",
      {},
      isEmpty && canEdit()
        ? h("div.empty", {}, h("h2", {}, "Choose your first tile"), h("p", {}, "You can change every side of it afterwards."), h("ul.tiles", {}, adding, set.shapes.map(offer)))
        : h("ul.tiles", {}, canEdit() && adding, set.tiles.map(tile)),
    ),
    canEdit() && !isEmpty && offers("Add a common shape", "", set.shapes),
    canEdit() && !isEmpty && offers("Shapes that the game lacks", "No tile fills a hole with these sides round it. Add one that would.", set.gaps),
  );
}

/** @param {Tile} tile */
function tile({ at, name, count, sides, picture: subject }) {
  const isGuessed = guessed.get(/** @type {string[]} */ ([])).includes(name);
  return h(
    "li",
    { key: name },
    h(
      at ? "a.tile" : "div.tile",
      { href: at && `#tiles/${at.index}`, title: sides },
      h("span.face", {}, picture(subject, TILE_SIZE), isGuessed ? h("span.badge.warning", {}, "Check its sides") : badge(at), count > 1 && h("span.copies", {}, `×${count}`)),
      h("b", {}, name),
    ),
  );
}

/** @param {TileOffer} offer */
const offer = ({ label, picture: subject, edit }) =>
  h("li", { key: label }, h("button.tile", { type: "button", "aria-label": `Add ${label}`, title: label, onclick: () => add(edit) }, h("span.face", {}, picture(subject, TILE_SIZE))));

/** @type {(title: string, about: string, all: TileOffer[]) => import("./dom.js").Child} */
const offers = (title, about, all) =>
  all.length > 0 && h("section", { key: title }, h("h2", {}, title), about && h("p", {}, about), h("ul.tiles.small", {}, all.map(offer)));
