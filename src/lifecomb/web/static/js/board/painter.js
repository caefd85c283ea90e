/** Draws cells on a canvas, in the colours that the style sheet gives it. */

import { boardOf, holds } from "../engine/grid.js";

/** @import { Cells } from "../engine/cells.js" */
/** @import { Grid } from "../engine/grid.js" */
/** @import { View } from "./view.js" */

const TIP = 1 / Math.sqrt(3);
const CORNERS = {
  square: [
    [-0.5, -0.5],
    [0.5, -0.5],
    [0.5, 0.5],
    [-0.5, 0.5],
  ],
  hex: [
    [0, -TIP],
    [0.5, -TIP / 2],
    [0.5, TIP / 2],
    [0, TIP],
    [-0.5, TIP / 2],
    [-0.5, -TIP / 2],
  ],
};
const SMALLEST_WITH_LINES = 7;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {View} view
 * @param {Grid} grid
 * @param {Cells} cells
 */
export function paint(canvas, view, grid, cells) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const { color, outlineColor } = getComputedStyle(canvas);
  context.reset();
  context.scale(canvas.width / view.pixelWidth, canvas.height / view.pixelHeight);
  context.fillStyle = color;
  context.strokeStyle = outlineColor;
  const { cover, scale } = view;
  if (scale < SMALLEST_WITH_LINES) {
    const side = Math.max(1, scale);
    cells.each((x, y) => context.fillRect(view.pixelX(x, y) - side / 2, view.pixelY(y) - side / 2, side, side), cover);
    return;
  }

  /** @type {(x: number, y: number, size: number) => void} */
  const outline = (x, y, size) => {
    context.beginPath();
    for (const [dx, dy] of CORNERS[grid.lattice])
      context.lineTo(view.pixelX(x, y) + dx * size, view.pixelY(y) + dy * size);
    context.closePath();
  };
  const board = boardOf(grid);
  for (let y = cover.y; y < cover.y + cover.height; y++) {
    for (let x = cover.x; x < cover.x + cover.width; x++) {
      if (!holds(board, x, y)) continue;
      outline(x, y, scale);
      context.stroke();
    }
  }
  cells.each((x, y) => {
    outline(x, y, scale - 1);
    context.fill();
  }, cover);
}
