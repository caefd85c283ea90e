/** The part of the endless board that is laid out, as in `lifecomb/lesson/board.py`. Lengths are in cell widths. */

import { shearOf } from "../engine/grid.js";

/** @typedef {[number, number]} Cell */
/** @typedef {"square" | "hex"} Lattice */

const HEX_ROW = Math.sqrt(3) / 2;

/** @type {Record<Lattice, string>} The outline of a cell, from its centre. */
export const OUTLINES = {
  square: "m-.5-.5h1v1h-1z",
  hex: "m0-.577.5.288v.578l-.5.288-.5-.288v-.578z",
};

/** Rows of equal length, which on hexagons are staggered. */
export class Frame {
  /**
   * @param {Cell[]} cells
   * @param {Lattice} lattice
   * @param {number} margin Spare cells on every side.
   * @param {number[]} least The fewest columns and rows.
   */
  static around(cells, lattice, margin, least = [1, 1]) {
    const shown = cells.length ? cells : [[0, 0]];
    /** @type {(places: number[], least: number) => [number, number]} */
    const span = (places, least) => {
      const low = places.reduce((a, b) => Math.min(a, b));
      const used = places.reduce((a, b) => Math.max(a, b)) - low + 1;
      const size = Math.max(least, used + 2 * margin);
      return [low - Math.floor((size - used) / 2), size];
    };
    const across = shown.map(([x, y]) => Math.floor(x - shearOf(lattice) * y));
    const down = shown.map(([, y]) => y);
    const [[left, columns], [top, rows]] = [span(across, least[0]), span(down, least[1])];
    return new Frame(lattice, left, top, columns, rows);
  }

  /**
   * @param {Lattice} lattice
   * @param {number} left
   * @param {number} top
   * @param {number} columns
   * @param {number} rows
   */
  constructor(lattice, left, top, columns, rows) {
    this.lattice = lattice;
    this.left = left;
    this.top = top;
    this.columns = columns;
    this.rows = rows;
    this.shear = shearOf(lattice);
    this.rowHeight = lattice === "hex" ? HEX_ROW : 1;
  }

  get viewBox() {
    const height = (this.rows - 1) * this.rowHeight + 1 / this.rowHeight;
    return `${this.left - 0.5} ${this.top * this.rowHeight - 0.5 / this.rowHeight} ${this.columns + this.shear} ${height}`;
  }

  /** @type {(column: number, row: number) => Cell} */
  cellAt(column, row) {
    const y = this.top + row;
    return [Math.ceil(this.left + this.shear * y) + column, y];
  }

  /** @type {(cell: Cell) => [number, number]} Its column and row. */
  placeOf([x, y]) {
    return [Math.floor(x - this.shear * y) - this.left, y - this.top];
  }

  cells() {
    const count = this.columns * this.rows;
    return Array.from({ length: count }, (_, at) => this.cellAt(at % this.columns, Math.floor(at / this.columns)));
  }

  /** @type {(cell: Cell, margin?: number) => boolean} */
  holds(cell, margin = 0) {
    const [column, row] = this.placeOf(cell);
    return Math.min(column, row, this.columns - 1 - column, this.rows - 1 - row) >= margin;
  }

  /** @type {(cell: Cell) => [number, number]} */
  centre([x, y]) {
    return [x - this.shear * y, y * this.rowHeight];
  }

  /** @type {(across: number, down: number) => Cell} The cell whose centre is nearest. */
  cellNear(across, down) {
    const [above, below] = [Math.floor, Math.ceil].map((round) => {
      const y = round(down / this.rowHeight);
      const cell = /** @type {Cell} */ ([Math.round(across + this.shear * y), y]);
      const [centreAcross, centreDown] = this.centre(cell);
      return { cell, distance: Math.hypot(centreAcross - across, centreDown - down) };
    });
    return above.distance < below.distance ? above.cell : below.cell;
  }

  /** @type {(cell: Cell) => number} */
  shade([x, y]) {
    const shades = this.lattice === "hex" ? 3 : 2;
    return (((x + y) % shades) + shades) % shades;
  }
}
