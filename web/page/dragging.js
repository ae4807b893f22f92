// Dragging by mouse, pen or finger alike. A press that does not move is a click.

/** @import {Props} from "./dom.js" */

const SLACK_PX = 6;
let wasDragged = false;

/** @type {(steps: {lift: () => void, drop: (under: Element | null) => void, click: () => void}) => Props} */
export const draggable = ({ lift, drop, click }) => ({
  onclick: () => wasDragged || click(),
  onpointerdown(/** @type {PointerEvent} */ down) {
    const image = /** @type {Element} */ (down.currentTarget).querySelector("img");
    const ghost = Object.assign(new Image(), { src: image?.src ?? "", alt: "", className: "ghost" });
    const ended = new AbortController();
    const move = (/** @type {PointerEvent} */ { clientX: x, clientY: y }) => {
      if (!wasDragged && Math.hypot(x - down.clientX, y - down.clientY) < SLACK_PX) return;
      if (!wasDragged) lift();
      wasDragged = true;
      ghost.style.translate = `${x}px ${y}px`;
      if (!ghost.isConnected) document.body.append(ghost);
    };
    const end = (/** @type {PointerEvent} */ up) => {
      ended.abort();
      ghost.remove();
      if (wasDragged) drop(up.type === "pointerup" ? document.elementFromPoint(up.clientX, up.clientY) : null);
      // The click that ends a drag comes first.
      setTimeout(() => (wasDragged = false));
    };
    addEventListener("pointermove", move, ended);
    addEventListener("pointerup", end, ended);
    addEventListener("pointercancel", end, ended);
  },
});
