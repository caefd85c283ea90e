/** Which part of the grid the board shows. Lengths are in cell widths, except those called pixels. */

/** @import { Box } from "../engine/cells.js" */
/** @import { Grid } from "../engine/grid.js" */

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
    return this.lattice === "hex" ? 0.5 : 0;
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
   * Centre on a box, as close as shows all of it with `margin` cells around, up to `largest` pixels a cell.
   * @param {Box} box
   * @param {number} margin
   * @param {number} largest
   */
  fit(box, margin, largest) {
    const [middleX, middleY] = [box.x + (box.width - 1) / 2, box.y + (box.height - 1) / 2];
    this.x = middleX - this.shear * middleY;
    this.y = middleY * this.rowHeight;
    const width = box.width + this.shear * box.height + 2 * margin;
    const height = (box.height + 2 * margin) * this.rowHeight;
    this.scale = Math.min(largest, this.pixelWidth / width, this.pixelHeight / height);
  }
}
