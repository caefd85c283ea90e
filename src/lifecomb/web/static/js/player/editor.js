/** The tools: drawing, erasing, selecting, and the pattern that floats until it is placed. */

import { phrase, Refusal } from "../dom.js";
import { Cells } from "../engine/cells.js";
import { isOnBoard, shearOf, wrapped } from "../engine/grid.js";
import { areaOf, asDrawn, checkLocal, middleOf, ontoBoard } from "./colony.js";

/** @import { Area } from "../board/view.js" */
/** @import { Colony } from "./colony.js" */
/** @import { Timeline } from "./timeline.js" */

/** @typedef {[number, number]} Cell */
/** @typedef {"draw" | "erase" | "select" | "move"} Tool */
/**
 * `cells` are counted from `at`. `lifted` are the board's cells that it will replace, when a selection is turned.
 * @typedef {{cells: Cells, at: Cell, lifted: Cells}} Floating
 */
/**
 * The cells that the tools work on. Of a colony that is on the server, they are only those in sight.
 * @typedef {object} Surface
 * @property {() => Cells} cells
 * @property {() => boolean} isClose Whether single cells can be told apart.
 * @property {(area: Area) => boolean} knows Whether none of an area's cells are missing.
 * @property {(cells: Cells) => Colony} edited The colony with these in their place.
 */

const DOUBLE_PRESS_MILLISECONDS = 350;
const PINCH_MILLISECONDS = 150;
const LONGEST_LINE = 100_000;

/** @type {(a: Cell, b: Cell) => boolean} */
const same = (a, b) => a[0] === b[0] && a[1] === b[1];

export class Editor {
  /** @type {Tool} */
  tool = "draw";
  /** @type {Area | null} */
  selection = null;
  /** @type {Floating | null} */
  floating = null;
  /** @type {Cell | null} The cell under the pointer or the keyboard's cursor. */
  pointed = null;
  clipboard = new Cells();
  /** @type {{first: Cell, last: Cell, dragged: boolean, edited: boolean, deletes: boolean, began: number} | null} */
  #stroke = null;
  /** @type {{cell: Cell, time: number} | null} */
  #lastPress = null;
  #placed = false;
  /** @type {WeakMap<Cells, Cell>} What a colony was last turned about, so that a full turn brings it back. */
  #pivots = new WeakMap();
  #timeline;
  #surface;
  #listener;

  /**
   * @param {Timeline} timeline
   * @param {Surface} surface
   * @param {{changed: () => void, strokeBegan: () => void, strokeEnded: () => void}} listener
   */
  constructor(timeline, surface, listener) {
    this.#timeline = timeline;
    this.#surface = surface;
    this.#listener = listener;
  }

  get #grid() {
    return this.#timeline.current.rule.grid;
  }

  get pressed() {
    return this.#stroke !== null;
  }

  /** @param {Cell} cell */
  isLive(cell) {
    return this.#surface.cells().has(...wrapped(this.#grid, ...cell));
  }

  /** @param {Cell | null} cell */
  hover(cell) {
    if (cell && !this.#surface.isClose()) return;
    if (cell && this.pointed && same(cell, this.pointed)) return;
    this.pointed = cell;
    if (cell && this.floating) this.floating = { ...this.floating, at: cell };
    this.#listener.changed();
  }

  /**
   * @param {Cell} cell
   * @param {number} time
   */
  press(cell, time) {
    this.#checkClose();
    const last = this.#lastPress;
    const again = last !== null && same(last.cell, cell) && time - last.time < DOUBLE_PRESS_MILLISECONDS;
    this.#lastPress = { cell, time };
    this.#placed &&= again;
    // A live cell waits for the release, because a drag that starts on it paints.
    this.#stroke = {
      first: cell,
      last: cell,
      dragged: false,
      edited: false,
      deletes: again || this.isLive(cell),
      began: time,
    };
    this.#listener.strokeBegan();
    this.hover(cell);
    if (this.floating) return;
    if (this.tool === "select") this.#select(cell, cell);
    else if (this.tool === "erase" || !this.#stroke.deletes) this.#paint(cell, cell, this.tool !== "erase");
  }

  /** @param {Cell} cell */
  drag(cell) {
    const stroke = this.#stroke;
    this.hover(cell);
    if (!stroke || same(cell, stroke.last) || this.floating) return;
    if (this.tool === "select") this.#select(stroke.first, cell);
    else this.#paint(stroke.last, cell, this.tool !== "erase");
    Object.assign(stroke, { last: cell, dragged: true });
    this.#lastPress = null;
  }

  /** @param {boolean} places Whether letting go puts a floating pattern down. */
  release(places) {
    const stroke = this.#stroke;
    if (!stroke) return;
    try {
      if (this.floating) {
        if (places) this.place();
      } else if (this.tool === "select") {
        if (!stroke.dragged) this.deselect();
      } else if (stroke.deletes && !stroke.dragged && !this.#placed) this.#paint(stroke.first, stroke.first, false);
    } finally {
      this.#stroke = null;
      this.#listener.changed();
    }
    if (stroke.edited) this.#listener.strokeEnded();
  }

  /**
   * End a stroke early. The first finger of a pinch lands a moment before the second, and must leave no cell behind.
   * @param {number} time
   */
  interrupt(time) {
    const stroke = this.#stroke;
    if (stroke?.edited && (!stroke.dragged || time - stroke.began < PINCH_MILLISECONDS)) this.#timeline.retract();
    this.#stroke = this.#lastPress = null;
  }

  /**
   * For a double click that was slower than `press` counts on.
   * @param {Cell} cell
   */
  doubleClick(cell) {
    if (this.tool === "draw" && !this.floating && !this.#placed) this.#paint(cell, cell, false);
  }

  /** @returns {Cells} The selected cells, as drawn. */
  get selected() {
    const { selection: area } = this;
    if (!area) return new Cells();
    if (!this.#surface.knows(area)) throw new Refusal(phrase("selectInSight"));
    const shear = shearOf(this.#grid.lattice);
    return asDrawn({ ...this.#timeline.current, cells: this.#surface.cells() }).moved((x, y) =>
      y >= area.top && y <= area.bottom && x - shear * y >= area.left && x - shear * y <= area.right ? [x, y] : null,
    );
  }

  selectAll() {
    this.selection = areaOf(asDrawn(this.#timeline.current), this.#grid.lattice);
    this.#listener.changed();
  }

  deselect() {
    this.selection = this.floating = null;
    this.#listener.changed();
  }

  /** The view has begun to count cells in another way, so every place that is held here means nothing. */
  loseBearings() {
    this.pointed = this.#stroke = this.#lastPress = null;
    this.deselect();
  }

  /** @returns {boolean} Whether there was anything to copy. */
  copy() {
    const cells = this.selected;
    if (cells.tiles) this.clipboard = cells;
    this.#listener.changed();
    return cells.tiles > 0;
  }

  deleteSelected() {
    const cells = ontoBoard(this.selected, this.#grid);
    if (cells.tiles) this.#change(this.#surface.cells().within(cells, true));
    this.deselect();
  }

  /**
   * @param {Cells} cells
   * @param {Cell} at
   */
  float(cells, at, lifted = new Cells(), [dx, dy] = middleOf(cells, this.#grid.lattice)) {
    this.#checkClose();
    this.floating = cells.tiles ? { cells: cells.moved((x, y) => [x - dx, y - dy]), at, lifted } : null;
    this.selection = null;
    this.#listener.changed();
  }

  /** The floating cells, where they are now. */
  get preview() {
    const { cells, at } = this.floating ?? { cells: new Cells(), at: [0, 0] };
    return cells.moved((x, y) => [x + at[0], y + at[1]]);
  }

  place() {
    if (!this.floating) return;
    const [{ lifted }, added] = [this.floating, ontoBoard(this.preview, this.#grid)];
    const liftedFrom = areaOf(lifted, this.#grid.lattice);
    if (liftedFrom && !this.#surface.knows(liftedFrom)) throw new Refusal(phrase("selectInSight"));
    const rest = this.#surface.cells().within(lifted, true);
    this.floating = null;
    this.#placed = true;
    this.#change(rest.edited((set) => added.each(set)));
    this.#listener.strokeEnded();
  }

  /**
   * Turn or mirror the floating pattern, or else the selection, or else the whole colony.
   * @param {"rotate" | "flip"} change
   */
  transform(change) {
    const [colony, hex] = [this.#timeline.current, this.#grid.lattice === "hex"];
    const whole = !this.floating && !this.selection;
    if (whole) checkLocal(colony);
    if (!this.floating) {
      const cells = whole ? asDrawn(colony) : this.selected;
      const pivot = (whole && this.#pivots.get(colony.cells)) || middleOf(cells, this.#grid.lattice);
      this.float(cells, pivot, whole ? colony.cells : ontoBoard(cells, this.#grid), pivot);
    }
    if (!this.floating) return;
    const cells = this.floating.cells.moved((x, y) => {
      if (change === "rotate") return hex ? [x - y, x] : [-y, x];
      return hex ? [y - x, y] : [-x, y];
    });
    this.floating = { ...this.floating, cells };
    // If wrapping would merge cells, it stays afloat for the visitor to judge.
    if (whole && (this.#grid.edges === "none" || ontoBoard(this.preview, this.#grid).population === cells.population)) {
      const { at } = this.floating;
      this.place();
      this.#pivots.set(this.#timeline.current.cells, at);
    }
    this.#listener.changed();
  }

  #checkClose() {
    if (!this.#surface.isClose()) throw new Refusal(phrase("zoomToEdit"));
  }

  /** @param {Cells} cells */
  #change(cells, continued = false) {
    this.#timeline.edit(this.#surface.edited(cells), { continued });
  }

  /**
   * @param {Cell} from
   * @param {Cell} to
   */
  #select(from, to) {
    const shear = shearOf(this.#grid.lattice);
    const across = [from, to].map(([x, y]) => x - shear * y);
    const [top, bottom] = [Math.min(from[1], to[1]), Math.max(from[1], to[1])];
    this.selection = { left: Math.min(...across), right: Math.max(...across), top, bottom };
    this.#listener.changed();
  }

  /**
   * @param {Cell} from
   * @param {Cell} to
   * @param {boolean} alive
   */
  #paint([x0, y0], [x1, y1], alive) {
    const [before, grid] = [this.#surface.cells(), this.#grid];
    const steps = Math.min(LONGEST_LINE, Math.max(1, Math.abs(x1 - x0), Math.abs(y1 - y0)));
    const cells = before.edited((set) => {
      for (let step = 0; step <= steps; step++) {
        const [x, y] = [Math.round(x0 + ((x1 - x0) * step) / steps), Math.round(y0 + ((y1 - y0) * step) / steps)];
        if (isOnBoard(grid, x, y)) set(...wrapped(grid, x, y), alive);
      }
    });
    if (cells.population === before.population) return;
    this.#change(cells, this.#stroke?.edited);
    if (this.#stroke) this.#stroke.edited = true;
  }
}
