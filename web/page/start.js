// The first screen.

import { refresh } from "./changes.js";
import { button, closeDialog, gallery, icon, iconButton, labelled, openDialog } from "./controls.js";
import { h, inputOf, redraw } from "./dom.js";
import { fileButton, onDrop } from "./files.js";
import { open, reopen, start } from "./opening.js";
import { picture } from "./picture.js";
import { state } from "./state.js";

/** @import {Given} from "./files.js" */
/** @import {KeptSet} from "./types.js" */

let name = "";
/** @type {KeptSet[]} */
let kept = [];

async function listKept() {
  kept = (await state.home.shelf?.list()) ?? [];
  redraw();
}

/** @param {Given[]} given */
const take = (given) => open(given, name);

export function startScreen() {
  const begin = (/** @type {string | null} */ from, called = name) => state.changing || start(called, from);
  const oninput = (/** @type {Event} */ event) => (name = inputOf(event).value);
  const onsubmit = (/** @type {Event} */ event) => (event.preventDefault(), begin(null));
  return h(
    "fieldset.start",
    { mounted: listKept, ondrop: onDrop(take), disabled: state.access !== "write" },
    h(
      "section.hero",
      {},
      h(
        "form",
        { onsubmit },
        h("h1", { tabindex: -1 }, "Make your own Carcassonne expansion"),
        h("p.lead", {}, "Draw the tiles, give them rules, and try them out. Then print a kit that fits your game exactly."),
        labelled("What is it called?", h("input", { type: "text", placeholder: "My expansion", value: name, oninput })),
        h("div.row", {}, h("button.button.main", {}, "Start", icon("next")), button("Start from a small example", () => begin("starter"))),
      ),
      h("div.showpiece", { "aria-hidden": true }, state.catalogue.showpiece.map((tile) => picture(tile, 220, { first: true }))),
    ),
    kept.length > 0 && h("section", {}, h("h2", {}, "Go on with your own"), h("ul.kept", {}, kept.map(keptSet))),
    h(
      "section.dropping",
      {},
      h("div", {}, h("h2", {}, "Or drop your files here"), h("p", {}, "Paintings of tiles, a spreadsheet, a JCloisterZone file, or a set that you saved.")),
      h("div.row", {}, fileButton("Open files…", take, { multiple: true }), fileButton("Open a folder…", take, { webkitdirectory: true })),
    ),
    h("section", {}, h("h2", {}, "Or change a copy of one of these"), gallery(state.catalogue.sets, (set) => begin(set.id, name || `My ${set.name}`), 128)),
  );
}

/** @param {KeptSet} set */
function keptSet(set) {
  const remove = async () => {
    closeDialog();
    await state.home.shelf?.remove(set.id);
    await Promise.all([listKept(), refresh()]);
  };
  const ask = () =>
    openDialog(`Delete “${set.name}”?`, () => [
      h("p", {}, "This cannot be undone. To keep a copy, open the set and save it under Print."),
      h("div.row", {}, button("Keep it", closeDialog, { class: "main" }), button("Delete it", remove, { class: "danger" })),
    ]);
  const when = new Date(set.touched).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return h(
    "li.card",
    { key: set.id },
    h("button.open", { type: "button", onclick: () => reopen(set.id) }, h("b", {}, set.name), h("small", {}, when)),
    iconButton("bin", `Delete ${set.name}`, ask),
  );
}
