/** Mouse, pen and touch on the board. One pointer uses the tool; two, the wheel or another button move the view. */

/** @import { Player } from "../player/player.js" */

const TAP_PIXELS = 6;
const TAP_REACH_PIXELS = 48;
/** A tap zooms in by this many doublings, and by more from very far off. */
const TAP_DOUBLINGS = { near: 3, far: 5, farFromLevel: 16 };

/** @param {Player} player */
export function listenToPointers(player) {
  const { canvas, view, editor } = player;
  /** @type {Map<number, [number, number]>} */
  const pointers = new Map();
  let moving = false;
  /** A double click that began as a zoom must not end as an edit. */
  let clicksSinceZoom = Infinity;
  /** @type {[number, number] | null} Where one pointer came down on a colony too far off to edit, until it strays. */
  let tap = null;

  /** @type {(event: MouseEvent) => [number, number]} */
  const pixelOf = (event) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  const spread = () => {
    const [first, second] = [...pointers.values()];
    const [[x, y], [otherX, otherY]] = [first, second ?? first];
    return { x: (x + otherX) / 2, y: (y + otherY) / 2, distance: Math.hypot(x - otherX, y - otherY) || 1 };
  };

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pixelOf(event));
    if (pointers.size > 1) editor.interrupt(event.timeStamp);
    else if (!editor.floating) editor.hover(view.cellAt(...pixelOf(event)));
    moving = pointers.size > 1 || event.button !== 0 || view.level > 0 || (editor.tool === "move" && !editor.floating);
    tap = pointers.size === 1 && event.button === 0 && view.level > 0 ? pixelOf(event) : null;
    if (!moving) player.attempt(() => editor.press(view.cellAt(...pixelOf(event)), event.timeStamp));
  });

  canvas.addEventListener("pointermove", (event) => {
    const cell = view.cellAt(...pixelOf(event));
    if (!pointers.has(event.pointerId)) return editor.hover(cell);
    const before = spread();
    pointers.set(event.pointerId, pixelOf(event));
    if (!moving) return player.attempt(() => editor.drag(cell));
    const after = spread();
    if (tap && Math.hypot(after.x - tap[0], after.y - tap[1]) > TAP_PIXELS) tap = null;
    view.pan(before.x - after.x, before.y - after.y);
    view.zoom(after.distance / before.distance, after.x, after.y);
    player.viewChanged();
  });

  /** @param {[number, number]} pixel A line of gliders is a pixel wide at every zoom, so the aim is helped. */
  const zoomInOn = (pixel) => {
    const [x, y] = player.sight?.frame?.nearestLive(view, pixel, TAP_REACH_PIXELS) ?? pixel;
    view.pan(x - pixel[0], y - pixel[1]);
    view.zoom(2 ** (view.level < TAP_DOUBLINGS.farFromLevel ? TAP_DOUBLINGS.near : TAP_DOUBLINGS.far), ...pixel);
    player.viewChanged();
  };

  canvas.addEventListener("pointerup", (event) => {
    if (tap) zoomInOn(tap);
    [tap, clicksSinceZoom] = [null, tap ? 0 : clicksSinceZoom + 1];
    // A finger hides what it drags, so it only moves a floating pattern, and the Place button puts it down.
    if (pointers.delete(event.pointerId) && !moving)
      player.attempt(() => editor.release(event.pointerType !== "touch"));
  });
  canvas.addEventListener("pointercancel", (event) => {
    pointers.delete(event.pointerId);
    editor.interrupt(event.timeStamp);
  });
  canvas.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && editor.hover(null));
  canvas.addEventListener("dblclick", (event) => {
    if (clicksSinceZoom > 1 && !view.level) editor.doubleClick(view.cellAt(...pixelOf(event)));
  });
  // Otherwise Chromium takes a quick stroke for a fling, and swallows the next tap to stop it.
  canvas.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A trackpad's pinch comes as small turns of the wheel with Ctrl held.
      const turn = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
      view.zoom(2 ** Math.max(-1, Math.min(1, -turn / 300)), ...pixelOf(event));
      player.viewChanged();
    },
    { passive: false },
  );
}
