// @ts-check
// The tile composer. The server checks and draws each draft, and writes its TOML.

import { SIDES, sideWords } from "./compass.js";
import { byId, capitalised, fetchJson, inputById, make, withCode } from "./dom.js";
import { Draft } from "./draft.js";
import { partRow } from "./parts.js";
import { TileView } from "./tile.js";

let draft = new Draft();
/** @type {import("./types.js").Offer[]} */
let offers = [];
/** @type {import("./types.js").Feature[]} */
let features = [];
/** Counts requests, so that a slow answer cannot replace a newer one. */
let asked = 0;
/** What the rows of controls were last built from. */
let rowsShown = "";
let isInSight = false;
let isOutOfDate = true;

const view = new TileView();
const sideButtons = SIDES.map((side) => {
  const onclick = () => {
    draft.cycle(side);
    changed();
  };
  return make("button", { id: `side-${side}`, onclick });
});

/** Call it after each good build, which may bring new symbols or another theme. */
export async function refreshComposer() {
  isOutOfDate = !isInSight;
  if (isOutOfDate) return;
  offers = await fetchJson("/symbols.json").catch(() => offers);
  changed();
}

async function changed() {
  showControls();
  const request = ++asked;
  byId("draft-copied").textContent = "";
  byId("composer").ariaBusy = "true";
  const [id, count] = [inputById("draft-id").value, Math.trunc(inputById("draft-count").valueAsNumber) || 1];
  const body = JSON.stringify({ id, count, edges: draft.edges, parts: draft.parts });
  /** @type {import("./types.js").Composed} */
  const composed = await fetchJson("/compose", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body,
  }).catch((failure) => ({ toml: "", tile: null, faults: [`The tile cannot be drawn. ${failure.message}`], advice: [] }));
  if (request === asked) showComposed(composed);
}

/** @param {import("./types.js").Composed} composed */
function showComposed({ toml, tile, faults, advice }) {
  if (tile) {
    features = tile.features;
    view.show(`data:image/svg+xml,${encodeURIComponent(tile.svg)}`, features, async () => tile.outlines);
    draft.setFields(features);
    showControls();
  }
  view.element.classList.toggle("stale", !tile);
  byId("draft-toml").textContent = toml;
  byId("draft-copy").toggleAttribute("disabled", !tile);
  byId("draft-notes").replaceChildren(
    ...faults.map((text) => make("p", { className: "diagnostic error" }, ...withCode(text))),
    ...advice.map((text) => make("p", { className: "diagnostic warning" }, ...withCode(text))),
  );
  byId("composer").ariaBusy = "false";
}

function showControls() {
  SIDES.forEach((side, index) => {
    const [button, edge] = [sideButtons[index], draft.edge(side)];
    button.className = `side ${edge}`;
    button.textContent = capitalised(edge);
    button.ariaLabel = `${capitalised(sideWords([side]))} side: ${edge}`;
  });
  inputById("draft-cloister").checked = draft.cloister !== null;
  const rows = JSON.stringify([draft.parts, offers]);
  if (rows !== rowsShown) keepingFocus(() => byId("draft-parts").replaceChildren(...draft.parts.map(row)));
  rowsShown = rows;
}

/** @param {import("./types.js").Part} part */
function row(part) {
  const element = partRow(part, { draft, offers, changed });
  const isPart = (/** @type {import("./types.js").Feature} */ { kind, sides }) =>
    kind === part.kind && sides.join() === part.sides.join();
  element.onpointerenter = () => view.light(features.findIndex(isPart));
  element.onpointerleave = () => view.light(-1);
  return element;
}

/**
 * Gives the focus back to the same control, or else to the nearest that is left.
 * @param {() => void} rebuild
 */
function keepingFocus(rebuild) {
  const list = byId("draft-parts");
  const focused = document.activeElement;
  const rowName = list.contains(focused) ? focused?.closest("fieldset")?.name : undefined;
  rebuild();
  if (rowName === undefined) return;
  const sameRow = [...list.querySelectorAll("fieldset")].find((own) => own.name === rowName) ?? list;
  const control = sameRow.querySelector(`[name="${focused?.getAttribute("name")}"]`);
  /** @type {HTMLElement | null} */ (control ?? sameRow.querySelector("button, select"))?.focus();
}

async function copy() {
  const text = byId("draft-toml");
  try {
    // The blank line keeps the tile apart from a last line that has no line break.
    await navigator.clipboard.writeText(`\n${text.textContent}`);
    byId("draft-copied").textContent = "Copied";
  } catch {
    getSelection()?.selectAllChildren(text);
    byId("draft-copied").textContent = "Press Ctrl+C to copy";
  }
}

view.button.ariaLabel = "The new tile. Arrow keys name its parts.";
byId("easel").append(...sideButtons, view.element);
byId("draft-id").oninput = byId("draft-count").oninput = changed;
byId("draft-copy").onclick = copy;
byId("draft-cloister").onchange = () => {
  draft.setCloister(inputById("draft-cloister").checked);
  changed();
};
byId("draft-clear").onclick = () => {
  draft = new Draft();
  rowsShown = "";
  changed();
};
new IntersectionObserver(
  (entries) => {
    isInSight = entries.some((entry) => entry.isIntersecting);
    if (isInSight && isOutOfDate) refreshComposer();
  },
  { rootMargin: "300px" },
).observe(byId("composer"));
showControls();
