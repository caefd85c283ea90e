/** Which part of the grid the board shows. Lengths are in cell widths, except those called pixels. */

import { shearOf } from "../engine/grid.js";

/** @import { Box } from "../engine/cells.js" */
/** @import { Grid } from "../engine/grid.js" */

/**
 * A rectangle as drawn, from the centres of its outermost cells: across in cell widths, down in rows.
 * @typedef {{left: number, right: number, top: number, bottom: number}} Area
 */

const SMALLEST_SCALE = 1e-7;
const LARGEST_SCALE = 96;
const EDGE = 2 ** 29;
const HEX_ROW = Math.sqrt(3) / 2;

export class View {
  /** The point at the middle of the board. */
  x = 0;
  y = 0;
  /** Pixels to a cell. */
  scale = 20;
  pixelWidth = 1;
  pixelHeight = 1;
  /** @type {Grid["lattice"]} */
  lattice = "square";

  get shear() {
    return shearOf(this.lattice);
  }

  get rowHeight() {
    return this.lattice === "hex" ? HEX_ROW : 1;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  pixelX(x, y) {
    return (x - this.shear * y - this.x) * this.scale + this.pixelWidth / 2;
  }

  /** @param {number} y */
  pixelY(y) {
    return (y * this.rowHeight - this.y) * this.scale + this.pixelHeight / 2;
  }

  /**
   * The cell under a pixel.
   * @param {number} pixelX
   * @param {number} pixelY
   * @returns {[number, number]}
   */
  cellAt(pixelX, pixelY) {
    const across = (pixelX - this.pixelWidth / 2) / this.scale + this.x;
    const down = (pixelY - this.pixelHeight / 2) / this.scale + this.y;
    const nearestIn = (/** @type {number} */ y) => {
      const x = Math.round(across + this.shear * y);
      return { x, y, distance: Math.hypot(x - this.shear * y - across, y * this.rowHeight - down) };
    };
    const upper = nearestIn(Math.floor(down / this.rowHeight));
    const lower = nearestIn(upper.y + 1);
    const { x, y } = upper.distance <= lower.distance ? upper : lower;
    return [x + 0, y + 0];
  }

  get middleCell() {
    return this.cellAt(this.pixelWidth / 2, this.pixelHeight / 2);
  }

  /**
   * A box that holds every cell in sight.
   * @returns {Box}
   */
  get cover() {
    const [left, top] = this.cellAt(0, 0);
    const [right, bottom] = this.cellAt(this.pixelWidth, this.pixelHeight);
    return { x: left - 2, y: top - 1, width: right - left + 5, height: bottom - top + 3 };
  }

  /**
   * @param {number} dx In pixels.
   * @param {number} dy
   */
  pan(dx, dy) {
    this.x = Math.max(-EDGE, Math.min(EDGE, this.x + dx / this.scale));
    this.y = Math.max(-EDGE, Math.min(EDGE, this.y + dy / this.scale));
  }

  /**
   * Zoom, keeping the point under a pixel where it is.
   * @param {number} factor
   */
  zoom(factor, pixelX = this.pixelWidth / 2, pixelY = this.pixelHeight / 2) {
    const [dx, dy] = [pixelX - this.pixelWidth / 2, pixelY - this.pixelHeight / 2];
    this.pan(dx, dy);
    this.scale = Math.max(SMALLEST_SCALE, Math.min(LARGEST_SCALE, this.scale * factor));
    this.pan(-dx, -dy);
  }

  /**
   * Move by `share` of the way toward showing an area from its middle, with `margin` cells around it.
   * @param {Area} area
   * @param {number} margin
   * @param {number} largest The most pixels to a cell.
   */
  fit({ left, right, top, bottom }, margin, largest, share = 1) {
    const [width, height] = [right - left + 1 + 2 * margin, (bottom - top + 1 + 2 * margin) * this.rowHeight];
    const scale = Math.max(SMALLEST_SCALE, Math.min(largest, this.pixelWidth / width, this.pixelHeight / height));
    this.x += share * ((left + right) / 2 - this.x);
    this.y += share * (((top + bottom) / 2) * this.rowHeight - this.y);
    this.scale += share * (scale - this.scale);
  }
}
