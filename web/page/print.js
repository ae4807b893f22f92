// The pages as they will be printed, beside their settings, and everything that can be downloaded.

import { awaited, button, closeDialog, heading, labelled, openDialog, some } from "./controls.js";
import { h, inputOf } from "./dom.js";
import { download } from "./files.js";
import { form } from "./form.js";
import { png } from "./picture.js";
import { look } from "./state.js";

/** @import {Shown, TileSet} from "./types.js" */

let [chosen, address] = ["", ""];

export const saveSet = () => download("Packing the set", { what: "source" });

/** @param {Shown} view */
export function printScreen({ set, forms, is_whole }) {
  const pdf = set.pdfs.find(({ name }) => name === chosen) ?? set.pdfs[0];
  const tab = (/** @type {typeof pdf} */ own) => button(own.label, () => (chosen = own.name), { class: "chip", "aria-pressed": own === pdf });
  const disabled = !is_whole;
  return h(
    "div.screen.editor",
    { key: "print" },
    heading(
      "Print",
      is_whole ? "Print at 100% (actual size), and check the ruler on the first sheet." : "Mend the set's mistakes first, so that nothing wrong is printed.",
      button("Download the kit", () => download("Printing the kit", { what: "kit" }), { icon: "down", class: "main", disabled }),
    ),
    h("div.felt.proofs", {}, h("div.row", {}, set.pdfs.map(tab)), pdf && pages(pdf, disabled)),
    h(
      "div.panel",
      {},
      h("section.card", { key: "settings" }, h("h2", {}, "Settings"), form(forms.look), form(forms.print), form(forms.backs)),
      h(
        "section.card",
        { key: "save" },
        h("h2", {}, "Save the set"),
        h("p", {}, "To keep it safe, or pass it on. The kit holds it too."),
        h("div.row", {}, button("With its pictures (.zip)", saveSet), button("Text only (.toml)", () => download("Saving", { what: "text" }))),
      ),
      h("section.card", { key: "export" }, h("h2", {}, "Export"), h("div.row", {}, set.exports.map((target) => button(target.label, () => exportTo(target), { disabled })))),
    ),
  );
}

/** @type {(pdf: TileSet["pdfs"][0], disabled: boolean) => import("./dom.js").Child[]} */
function pages({ name, label }, disabled) {
  /** @type {ReturnType<typeof look<{pages?: number}>>} */
  const { answer, isFresh } = look({ ask: "pages", pdf: name }, true);
  if (!answer?.pages) return [awaited(answer)];
  const shown = answer.files.length < answer.pages ? `, of which the first ${answer.files.length} are shown` : "";
  return [
    h(
      "div.row",
      { key: "one" },
      h("span.hint", {}, isFresh ? some(answer.pages, "page") + shown : "Laying out…"),
      button(`Download ${name}`, () => download("Printing", { what: "pdf", name }), { icon: "down", disabled }),
    ),
    h("div.pages", { class: !isFresh && "stale" }, answer.files.map(([, bytes], nth) => png(bytes, `${label}, page ${nth + 1}`))),
  ];
}

/** @param {TileSet["exports"][0]} target */
function exportTo({ to, label, needs_address }) {
  const run = () => download(`Exporting for ${label}`, { what: "export", to, base_url: needs_address ? address : null });
  if (!needs_address) return run();
  const onsubmit = (/** @type {Event} */ event) => (event.preventDefault(), closeDialog(), run());
  const oninput = (/** @type {Event} */ event) => (address = inputOf(event).value);
  openDialog(`Export for ${label}`, () => [
    h(
      "form.stack",
      { onsubmit },
      h("p", {}, "It loads its pictures from the web, so you will have to upload them."),
      labelled("The address of the folder that will hold them", h("input", { type: "url", required: true, value: address, oninput })),
      h("div.row", {}, h("button.button.main", {}, "Export")),
    ),
  ]);
}
