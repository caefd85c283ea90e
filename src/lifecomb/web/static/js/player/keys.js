/** The keyboard: Golly's and LifeViewer's keys where they agree, and a cursor for editing without a pointer. */

import { phrase } from "../dom.js";
import { holds, isOnBoard } from "../engine/grid.js";

/** @import { Actions } from "./actions.js" */
/** @import { Player } from "./player.js" */

/** @type {Record<string, string>} */
const PLAIN = {
  Enter: "go",
  " ": "step",
  b: "back",
  "+": "faster",
  "=": "faster",
  "-": "slower",
  "]": "zoomIn",
  "[": "zoomOut",
  f: "fit",
  g: "askGeneration",
  i: "identify",
  r: "rotate",
  m: "flip",
  Escape: "cancel",
  Delete: "delete",
  Backspace: "delete",
};
/** @type {Record<string, string>} Ctrl+V comes as a paste event, which brings the clipboard with it. */
const WITH_CONTROL = { z: "undo", y: "redo", c: "copy", x: "cut", a: "selectAll" };
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, string>} */
const BRACKETS = { BracketLeft: "[", BracketRight: "]" };
const PAN_PIXELS = 48;

/**
 * Whether an event is the player's to take: not in a dialog or a field, and not while the board is out of sight.
 * @param {Player} player
 * @param {Event} event
 */
export function isForPlayer({ canvas }, { target }) {
  if (target === canvas) return true;
  if (
    !(target instanceof Element) ||
    target.closest("dialog, select, textarea, a, input[type=text], input[type=number]")
  ) {
    return false;
  }
  const { top, bottom } = canvas.getBoundingClientRect();
  return (top + bottom) / 2 > 0;
}

/**
 * A Russian layout types other letters on the same keys, so there the key's place counts.
 * @param {KeyboardEvent} event
 */
function keyOf({ key, code }) {
  if (key.length > 1) return key;
  return /\p{Script=Cyrillic}/u.test(key)
    ? (BRACKETS[code] ?? code.replace("Key", "").toLowerCase())
    : key.toLowerCase();
}

/**
 * @param {Player} player
 * @param {Actions} actions
 */
export function listenToKeys(player, actions) {
  const { canvas, view, editor } = player;
  const cursor = () => {
    const cell = player.showsCursor && editor.pointed;
    const inSight =
      cell &&
      holds(
        { x: 0, y: 0, width: view.pixelWidth, height: view.pixelHeight },
        view.pixelX(...cell),
        view.pixelY(cell[1]),
      );
    return inSight ? cell : view.middleCell;
  };
  const describeCursor = () => {
    if (view.level) return player.announce(phrase("zoomToEdit"));
    const [x, y] = cursor();
    const state = !isOnBoard(player.colony.rule.grid, x, y) ? "offBoard" : editor.isLive([x, y]) ? "alive" : "empty";
    const row = view.origin[1] + BigInt(y);
    const column = view.origin[0] + BigInt(x) - (view.lattice === "hex" ? row >> 1n : 0n);
    player.announce(phrase("cursor", { column, row, state: phrase(state) }));
  };

  /** @param {[number, number]} direction */
  const moveCursor = ([dx, dy]) => {
    const [x, y] = cursor();
    // On hexagons, up and down zigzag so as to stay in one column.
    /** @type {[number, number]} */
    const cell = [x + dx + (view.lattice === "hex" ? ((y + dy) >> 1) - (y >> 1) : 0), y + dy];
    player.showsCursor = true;
    editor.drag(cell);
    /** @type {(pixel: number, size: number) => number} */
    const beyond = (pixel, size) => Math.min(0, pixel - view.scale) + Math.max(0, pixel + view.scale - size);
    view.pan(beyond(view.pixelX(...cell), view.pixelWidth), beyond(view.pixelY(cell[1]), view.pixelHeight));
    player.viewChanged();
    describeCursor();
  };

  /** A selection takes two presses, one at each corner. Anything else is a click. */
  const useTool = () => {
    const [cell, selecting] = [cursor(), editor.tool === "select" && !editor.floating];
    player.showsCursor = true;
    if (selecting && editor.pressed) editor.release(true);
    else {
      editor.press(cell, Number.NaN);
      if (!selecting) editor.release(true);
    }
    player.redraw();
    describeCursor();
  };

  /** @type {(event: KeyboardEvent) => (() => unknown) | undefined} */
  const workFor = (event) => {
    const key = keyOf(event);
    if (event.ctrlKey || event.metaKey) {
      if (key === "c" && !editor.selection) return undefined;
      return actions[key === "z" && event.shiftKey ? "redo" : WITH_CONTROL[key]];
    }
    if (event.target instanceof HTMLInputElement && key !== "?") return undefined;
    const onControl = event.target !== canvas && event.target !== document.body;
    if (onControl && (key === "Enter" || key === " " || key in ARROWS)) return undefined;
    if (key === "Escape" && event.target !== canvas && !editor.floating && !editor.selection) return undefined;
    if (key === "?") return () => actions.show("keys-dialog");
    if (key === "x") return useTool;
    if (key === "Enter" && editor.floating) return actions.place;
    if (!(key in ARROWS)) return actions[PLAIN[key]];
    if (event.shiftKey) return () => moveCursor(ARROWS[key]);
    return () => {
      view.pan(PAN_PIXELS * ARROWS[key][0], PAN_PIXELS * ARROWS[key][1]);
      player.viewChanged();
    };
  };

  document.addEventListener("keydown", (event) => {
    const work = isForPlayer(player, event) && !event.altKey ? workFor(event) : undefined;
    if (!work) return;
    event.preventDefault();
    player.attempt(work);
  });
  canvas.addEventListener("focus", () => {
    if (!canvas.matches(":focus-visible") || editor.floating) return;
    editor.hover(cursor());
    player.showsCursor = true;
    describeCursor();
  });
  canvas.addEventListener("pointermove", () => Object.assign(player, { showsCursor: false }));
}
