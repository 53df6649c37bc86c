// Dragging a word onto its head, with a mouse or a pen. A finger scrolls.

import { svg } from "../shared/dom.js";
import { wordAt } from "../shared/tree.js";

/** @import { Canvas } from "./canvas.js" */

const DRAG_PIXELS = 6;
const EDGE_PIXELS = 20;

/**
 * @param {Canvas} canvas @param {PointerEvent} start
 * @param {(id: number, head: number) => void} ondrop
 */
export function drag(canvas, start, ondrop) {
  const id = wordAt(start.target);
  const { tree } = canvas;
  if (!id || !tree || start.button || start.pointerType === "touch") return;
  /** @param {PointerEvent} event */
  const inTree = ({ clientX, clientY }) =>
    new DOMPoint(clientX, clientY).matrixTransform(tree.getScreenCTM()?.inverse());
  const from = inTree(start);
  const line = svg("line", { class: "lead", x1: from.x, y1: from.y });
  const dragging = new AbortController();
  const options = { signal: dragging.signal };
  /** @param {PointerEvent} event */
  const target = (event) => wordAt(document.elementFromPoint(event.clientX, event.clientY));
  let last = start;

  const follow = (event = last) => {
    last = event;
    const distance = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY);
    if (!line.isConnected && distance < DRAG_PIXELS) return;
    const view = canvas.viewport.sides;
    /** @param {number} at @param {number} low @param {number} high */
    const push = (at, low, high) =>
      Number(at > high - EDGE_PIXELS) - Number(at < low + EDGE_PIXELS);
    canvas.viewport.scroll(
      8 * push(event.clientX, view.left, view.right),
      8 * push(event.clientY, view.top, view.bottom),
    );
    const to = inTree(event);
    line.setAttribute("x2", `${to.x}`);
    line.setAttribute("y2", `${to.y}`);
    tree.append(line);
    canvas.point(target(event) !== id && target(event));
  };
  // The tree goes on scrolling while the pointer rests at its edge.
  const timer = setInterval(follow, 30);
  /** @param {PointerEvent} event */
  const drop = (event) => {
    const head = line.isConnected && event.type === "pointerup" && target(event);
    clearInterval(timer);
    dragging.abort();
    line.remove();
    canvas.point();
    if (head && head !== id) ondrop(id, head);
  };
  addEventListener("pointermove", follow, options);
  addEventListener("pointerup", drop, options);
  addEventListener("pointercancel", drop, options);
}
