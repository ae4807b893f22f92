// Finds the page's home, and starts it.

import { browserHome } from "./browser-home.js";
import { refresh, travel } from "./changes.js";
import { mount, redraw } from "./dom.js";
import { onDrop } from "./files.js";
import { frame } from "./frame.js";
import { open } from "./opening.js";
import { forgetPictures } from "./picture.js";
import { serverHome } from "./server-home.js";
import { forgetLooks, state } from "./state.js";

/** @import {Catalogue, Listener} from "./types.js" */

/** @type {Listener} */
const listener = {
  changed: () => void refresh(),
  restarted: () => void refresh().then(forgetLooks).then(forgetPictures).then(redraw),
  troubled(words) {
    state.trouble = words;
    redraw();
  },
};

/** @param {KeyboardEvent} event */
function undoByKey(event) {
  const key = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
  // A field that is being typed in has its own undo.
  if ((key !== "z" && key !== "y") || document.activeElement?.matches("textarea, input[type=text], input[type=number], input[type=url]")) return;
  event.preventDefault();
  void travel(key === "y" || event.shiftKey ? "redo" : "undo");
}

function arrive() {
  state.refusal = null;
  redraw();
  queueMicrotask(() => {
    scrollTo(0, 0);
    if (!document.activeElement?.closest("main")) document.querySelector("h1")?.focus({ preventScroll: true });
  });
}

async function main() {
  const root = /** @type {HTMLElement} */ (document.getElementById("studio"));
  state.home = document.getElementById("engine") ? await browserHome(listener) : serverHome(listener);
  const [catalogue, font] = await Promise.all([state.home.ask({ ask: "catalogue" }), state.home.ask({ ask: "font" }), refresh()]);
  if (catalogue.refused) {
    root.children[0].textContent = `The studio could not start. It needs a browser from 2023 or later. ${catalogue.refused}`;
    return;
  }
  state.catalogue = /** @type {Catalogue & typeof catalogue} */ (catalogue);
  document.fonts.add(new FontFace("Alegreya", font.files[0][1], { weight: "700" }));
  addEventListener("hashchange", arrive);
  addEventListener("keydown", undoByKey);
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", onDrop(open));
  mount(root, frame);
}

void main();
