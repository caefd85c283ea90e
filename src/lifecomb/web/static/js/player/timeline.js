/** Where a colony has been: its start, its recent generations, and the edits that can be undone. */

/** @import { Colony } from "./colony.js" */

/**
 * `drawn` marks the visitor's own work, which is kept in the draft even after something replaces it.
 * @typedef {{current: Colony, start: Colony, drawn: boolean}} Moment
 */

const MOST_STEPS = 200;
const MOST_BYTES = 40e6;

/**
 * Drop a list's oldest items until it is within bounds.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => Colony} colonyOf
 */
function trim(items, colonyOf) {
  let bytes = items.reduce((sum, item) => sum + colonyOf(item).cells.rows.byteLength, 0);
  while (items.length > MOST_STEPS || (items.length > 2 && bytes > MOST_BYTES)) {
    bytes -= colonyOf(items.splice(0, 1)[0]).cells.rows.byteLength;
  }
}

export class Timeline {
  /** @type {Moment} */
  now;
  /** @type {Moment[]} */
  undoable = [];
  /** @type {Moment[]} */
  redoable = [];
  /** @type {Moment[]} Drawings that a load or a clear has replaced. */
  replaced = [];
  /** @type {Colony[]} Generations since the last edit, which comes first and is never dropped. */
  #checkpoints;
  #changed;

  /**
   * @param {Colony} colony
   * @param {(evolved: boolean) => void} changed
   */
  constructor(colony, changed) {
    this.now = { current: colony, start: colony, drawn: false };
    this.#checkpoints = [colony];
    this.#changed = changed;
  }

  get current() {
    return this.now.current;
  }

  /** The latest known generation before this one, from which any in between can be worked out. */
  get checkpoint() {
    return this.#checkpoints.findLast((colony) => colony.generation < this.current.generation);
  }

  /**
   * Move to another generation of the same run.
   * @param {Colony} colony
   */
  reach(colony) {
    const evolved = colony.generation > this.current.generation;
    this.#checkpoints = this.#checkpoints.filter((earlier) => earlier.generation < colony.generation);
    this.remember(colony);
    this.now = { ...this.now, current: colony };
    this.#changed(evolved);
  }

  /** @param {Colony} colony A generation of this run, later than any checkpoint that is still wanted. */
  remember(colony) {
    const [first, ...recent] = [...this.#checkpoints.filter((other) => other.generation < colony.generation), colony];
    trim(recent, (each) => each);
    this.#checkpoints = [first, ...recent];
  }

  /**
   * Change the cells or the rule. With `continued`, it is undone together with the change before.
   * @param {Colony} colony
   */
  edit(colony, { continued = false, drawn = true } = {}) {
    const { start } = this.now;
    const restarts = colony.generation === start.generation || colony.rule.text !== this.current.rule.text;
    if (!continued) this.#record();
    this.#go({ current: colony, start: restarts ? colony : start, drawn: drawn || this.now.drawn });
  }

  /**
   * Put another colony in this one's place.
   * @param {Colony} colony
   */
  replace(colony) {
    if (this.now.drawn && this.now.start.cells.tiles + this.current.cells.tiles) this.replaced.push(this.now);
    this.#record();
    this.#go({ current: colony, start: colony, drawn: false });
  }

  reset() {
    if (this.current === this.now.start) return;
    this.#record();
    this.#go({ ...this.now, current: this.now.start });
  }

  undo() {
    this.#travel(this.undoable, this.redoable);
  }

  redo() {
    this.#travel(this.redoable, this.undoable);
  }

  /**
   * Carry on from a draft.
   * @param {Moment} moment
   * @param {Moment[]} replaced
   */
  resume(moment, replaced) {
    this.replaced = replaced;
    this.undoable = [...replaced];
    this.#go(moment);
  }

  /**
   * @param {Moment[]} from
   * @param {Moment[]} to
   */
  #travel(from, to) {
    const moment = from.pop();
    if (!moment) return;
    to.push(this.now);
    if (this.now.drawn && !moment.drawn && from === this.redoable) this.replaced.push(this.now);
    this.replaced = this.replaced.filter((kept) => kept !== moment);
    this.#go(moment);
  }

  #record() {
    this.undoable.push(this.now);
    trim(this.undoable, (moment) => moment.current);
    this.redoable = [];
  }

  /** @param {Moment} moment */
  #go(moment) {
    this.now = moment;
    this.#checkpoints = [moment.current];
    this.#changed(false);
  }
}
