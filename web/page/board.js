// The tiles and figures on the table, with whatever can be chosen there.

import { iconButton, sum } from "./controls.js";
import { h } from "./dom.js";
import { TILE_SIZE, picture } from "./picture.js";

/** @import {Child, Props, Sketch} from "./dom.js" */
/** @import {Laid, Point, Table} from "./types.js" */

const [LEAST_ZOOM, MOST_ZOOM, ZOOM_STEP] = [0.4, 4, 1.4];
let zoom = 1;

/** @type {(point: Point, more?: Props) => Props} */
export const lyingAt = ([x, y], more = {}) => ({ "--x": x, "--y": y, ...more });

/** @type {(laid: Laid, props?: Props) => Sketch} */
export const laidTile = ({ picture: subject, at, rot }, props = {}) =>
  picture(subject, TILE_SIZE, { class: "laid", key: `tile ${at}`, style: lyingAt(at, { rotate: `${rot}deg` }), ...props });

/** @param {Element} element */
export const bringIntoSight = (element) => {
  const [box, frame] = [element.getBoundingClientRect(), element.closest(".scroller")];
  const within = frame?.getBoundingClientRect();
  if (!frame || !within) return;
  const past = (/** @type {number} */ before, /** @type {number} */ after) => Math.min(before - 60, 0) + Math.max(after + 60, 0);
  frame.scrollBy(past(box.left - within.left, box.right - within.right), past(box.top - within.top, box.bottom - within.bottom));
};

/** @type {(table: Table, offers: Child[]) => Sketch} */
export function board({ tiles, figures, scored, log, question, is_over }, offers) {
  const span = (/** @type {0 | 1} */ axis) => {
    const all = tiles.map((tile) => tile.at[axis]);
    // While a choice is made on the tiles, no empty square is on offer, so they can be larger.
    const margin = question ? 0.25 : 1;
    return [Math.min(...all) - margin, Math.max(...all) - Math.min(...all) + 1 + 2 * margin];
  };
  const [[left, columns], [top, rows]] = [span(0), span(1)];
  const style = { "--left": left, "--top": top, "--columns": columns, "--rows": rows, "--zoom": zoom };
  const figure = (/** @type {Table["figures"][0]} */ { name, picture: subject, point, size, lies }) =>
    picture(subject, 72, { class: "figure", key: `${name} ${point}`, title: name, style: lyingAt(point, { "--size": size, rotate: lies ? "90deg" : null }) });
  const zoomBy = (/** @type {number} */ factor) => (zoom = Math.min(MOST_ZOOM, Math.max(LEAST_ZOOM, zoom * factor)));
  return h(
    "div.felt.board",
    {},
    h(
      "div.scroller",
      { tabindex: 0, role: "group", "aria-label": "The table" },
      h(
        "div.squares",
        { style },
        tiles.map((tile) => laidTile(tile, { title: tile.tile, mounted: bringIntoSight })),
        scored.map(({ at, rot, outline }) => h("svg.scored", { viewBox: "0 0 100 100", style: lyingAt(at, { rotate: `${rot}deg` }) }, h("path", { d: outline }))),
        figures.map(figure),
        offers,
      ),
    ),
    !question && !is_over && h("div.paid", { key: log.length, role: "status" }, log.at(-1)?.payments.slice(0, 3).map((words) => h("p", {}, sum(words)))),
    h("div.zoom", {}, iconButton("plus", "Zoom in", () => zoomBy(ZOOM_STEP)), iconButton("minus", "Zoom out", () => zoomBy(1 / ZOOM_STEP))),
  );
}
