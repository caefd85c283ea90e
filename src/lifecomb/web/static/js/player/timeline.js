/** Where a colony has been: its start, its recent generations, and the edits that can be undone. */

import { Refusal } from "../dom.js";
import { isEmpty, underRule } from "./colony.js";

/** @import { Colony } from "./colony.js" */

/**
 * `drawn` marks the visitor's own work, which is kept in the draft even after something replaces it.
 * @typedef {{current: Colony, start: Colony, drawn: boolean}} Moment
 */

export const MOST_REPLACED = 10;
const MOST_STEPS = 200;
const MOST_BYTES = 40e6;

/**
 * Drop a list's oldest items until it is within bounds.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => Colony} colonyOf
 */
function trim(items, colonyOf) {
  while (items.length > MOST_STEPS || (items.length > 2 && bytesOf(items.map(colonyOf)) > MOST_BYTES)) items.shift();
}

/** @param {Colony[]} colonies Those on the server often share a seed. */
function bytesOf(colonies) {
  const sizes = new Map(
    colonies.map(({ cells, remote }) => [remote?.seed ?? cells, remote?.data.length ?? cells.rows.byteLength]),
  );
  return [...sizes.values()].reduce((sum, size) => sum + size, 0);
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
  /** @type {Moment[]} */
  #lastRedoable = [];
  #changed;
  isRunning = () => false;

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

  /** How far back this run can be worked out. */
  get firstGeneration() {
    return this.#checkpoints[0].generation;
  }

  /**
   * That generation of this run if it is known, or else the nearest before it.
   * @param {bigint} generation
   */
  latestUpTo(generation) {
    if (this.current.generation <= generation) return this.current;
    return this.#checkpoints.findLast((colony) => colony.generation <= generation);
  }

  /** @param {Colony} colony The current one, in another form. */
  restate(colony) {
    if (this.now.start === this.current) this.now = { ...this.now, start: colony };
    this.reach(colony);
  }

  /**
   * Move to another generation of the same run.
   * @param {Colony} colony
   */
  reach(colony) {
    const evolved = colony.generation > this.current.generation;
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
   * Change the cells. With `continued`, it is undone together with the change before. The result is
   * where Reset leads, unless it only adds to a colony that is running.
   * @param {Colony} colony
   */
  edit(colony, { continued = false } = {}) {
    const { start, current, drawn } = this.now;
    const restarts = !this.isRunning() || isEmpty(current) || colony.generation === start.generation;
    if (restarts && colony.generation !== start.generation) this.#keep({ current: start, start, drawn });
    if (!continued) this.#record();
    this.#go({ current: colony, start: restarts ? colony : start, drawn: true });
  }

  /**
   * Change the rule or the grid. The start goes along, if it fits.
   * @param {Colony} colony
   */
  changeRule(colony, { continued = false } = {}) {
    let { start } = this.now;
    try {
      start = start === this.current ? colony : underRule(start, colony.rule);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
    if (!continued) this.#record();
    this.#go({ ...this.now, current: colony, start });
  }

  /** Take back the last change as if it had never been made. */
  retract() {
    const moment = this.undoable.pop();
    this.redoable = this.#lastRedoable;
    if (moment) this.#go(moment);
  }

  /**
   * Put another colony in this one's place.
   * @param {Colony} colony
   */
  replace(colony) {
    this.#keep(this.now);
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
   * Carry on from a draft. The page's own pattern stays within reach of Undo.
   * @param {Moment} moment
   * @param {Moment[]} replaced
   */
  resume(moment, replaced) {
    this.replaced = replaced;
    this.undoable = isEmpty(this.current) ? [...replaced] : [this.now, ...replaced];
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
    if (this.replaced.includes(moment) || (!moment.drawn && from === this.redoable)) this.#keep(this.now);
    this.replaced = this.replaced.filter((kept) => kept !== moment);
    this.#go(moment);
  }

  /** @param {Moment} moment */
  #keep(moment) {
    if (moment.drawn && !(isEmpty(moment.start) && isEmpty(moment.current))) this.replaced.push(moment);
    this.replaced = this.replaced.slice(-MOST_REPLACED);
  }

  #record() {
    this.undoable.push(this.now);
    trim(this.undoable, (moment) => moment.current);
    [this.#lastRedoable, this.redoable] = [this.redoable, []];
  }

  /** @param {Moment} moment */
  #go(moment) {
    this.now = moment;
    this.#checkpoints = [moment.current];
    this.#changed(false);
  }
}
