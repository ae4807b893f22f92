// @ts-check
// Follows the server's state, and hands each part of it to its part of the page.

import { refreshComposer } from "./composer.js";
import { showDiagnostics } from "./diagnostics.js";
import { byId, counted, fetchJson, keyedList, make } from "./dom.js";
import { exampleCard } from "./example.js";
import { tileCard } from "./tile.js";

const RETRY_MS = 1000;
/** @type {Record<string, [string, string]>} */
const PDFS = {
  "/print/tiles.pdf": ["Tiles", "Sheets to cut out"],
  "/print/figures.pdf": ["Figures", "To cut and fold"],
  "/print/cards.pdf": ["Cards", "Rules and examples for the table"],
  "/print/rules.pdf": ["Rule book", "The whole set, explained"],
  "/print/calibration.pdf": ["Test page", "Checks your printer's scale"],
  "/print/swatches.pdf": ["Swatches", "Matches the colours to your bought tiles"],
};

const showTiles = keyedList(byId("tile-list"), tileCard);
const showExamples = keyedList(byId("example-list"), exampleCard);
const showPdfs = keyedList(byId("pdf-list"), pdfLink);
let shownBuild = 0;

function pdfLink() {
  const element = make("a", { className: "card", target: "_blank" });
  /** @param {{ id: string }} pdf */
  function show({ id }) {
    const [title, purpose] = PDFS[id] ?? [id, ""];
    element.href = id;
    element.replaceChildren(make("b", {}, title), make("span", { className: "hint" }, purpose));
  }
  return { element, show };
}

/**
 * @param {"good" | "bad" | "gone"} mood
 * @param {string} text
 */
function showStatus(mood, text) {
  Object.assign(byId("status"), { className: mood, textContent: text });
}

/** @param {import("./types.js").Build} build */
function showBuild(build) {
  const copies = build.tiles.reduce((sum, tile) => sum + tile.count, 0);
  document.title = `${build.name} · bastide`;
  byId("name").textContent = build.name;
  byId("summary").textContent = build.summary;
  byId("tile-count").textContent =
    build.tiles.length > 0 ? `${counted(copies, "tile")} of ${counted(build.tiles.length, "kind")}` : "none yet";
  byId("no-examples").hidden = build.examples.length > 0;
  byId("build").hidden = false;
  showTiles(build.tiles);
  showExamples(build.examples);
  showPdfs(build.pdfs.map((id) => ({ id })));
  refreshComposer();
  if (shownBuild === 0) document.getElementById(location.hash.slice(1))?.scrollIntoView();
  shownBuild = build.number;
}

/** @param {import("./types.js").State} state */
function show(state) {
  if (state.build && state.build.number !== shownBuild) showBuild(state.build);
  showDiagnostics(state);
  if (state.ok) showStatus("good", `Up to date, ${new Date().toLocaleTimeString()}`);
  else showStatus("bad", "Waiting for a correction");
}

async function follow() {
  let [version, isLost] = [0, false];
  for (;;) {
    // A browser has only a few connections to one server, so tabs out of sight hold none.
    while (document.hidden && version > 0) {
      await new Promise((resume) => document.addEventListener("visibilitychange", resume, { once: true }));
    }
    /** @type {import("./types.js").State | null} */
    const state = await fetchJson(`/state.json?after=${isLost ? 0 : version}`).catch(() => null);
    if (!state) {
      isLost = true;
      showStatus("gone", "Stopped. Run bastide serve again");
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    } else if (isLost || state.version < version) {
      // It may be another set now, or another release of bastide.
      return location.reload();
    } else if (state.version !== version) {
      version = state.version;
      show(state);
    }
  }
}

follow();
