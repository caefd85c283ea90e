/** Runs a timeline at a chosen speed. */

import { TooBig } from "../engine/cells.js";

/** @import { Simulation } from "../engine/simulation.js" */
/** @import { Colony } from "./colony.js" */
/** @import { Timeline } from "./timeline.js" */

/** Generations a second. */
export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 15, 30, 60, 120, 300, 1000, 3000, 10000];
const MILLISECONDS_A_FRAME = 12;

export class Runner {
  running = false;
  rate = 8;
  #timeline;
  #simulation;
  #owed = 0;
  #lastFrame = 0;
  #busy = false;
  /** Counts the stops, so that an answer asked for before one is dropped. */
  #stops = 0;
  /** Single steps wait their turn, so that quick presses all count. */
  #steps = Promise.resolve();

  /**
   * @param {Timeline} timeline
   * @param {Simulation} simulation
   */
  constructor(timeline, simulation) {
    this.#timeline = timeline;
    this.#simulation = simulation;
  }

  start() {
    this.running = true;
    this.#owed = 1;
    this.#lastFrame = performance.now();
  }

  stop() {
    if (this.running) this.#stops++;
    this.running = false;
  }

  /**
   * Call on every frame of the screen.
   * @param {number} time
   */
  async tick(time) {
    if (!this.running) return;
    const seconds = Math.max(0, time - this.#lastFrame) / 1000;
    this.#lastFrame = time;
    // A slow pattern runs as fast as it can, and builds up no debt.
    this.#owed = Math.min(this.#owed + seconds * this.rate, 1 + this.rate / 15);
    // At one generation a frame, rounding keeps jitter from making it none and then two.
    const generations = this.rate < 30 ? Math.floor(this.#owed) : Math.round(this.#owed);
    if (this.#busy || generations < 1) return;
    this.#busy = true;
    this.#owed -= generations;
    try {
      await this.#forward(generations);
    } finally {
      this.#busy = false;
    }
  }

  /** @param {1 | -1} direction */
  step(direction) {
    this.stop();
    const step = this.#steps.then(() => (direction > 0 ? this.#forward(1) : this.#back()));
    this.#steps = step.catch(() => {});
    return step;
  }

  /** @param {number} generations */
  async #forward(generations) {
    const [before, stops] = [this.#timeline.current, this.#stops];
    const after = await this.#later(before, generations);
    // An edit or a stop in the meantime wins.
    if (this.#timeline.current === before && this.#stops === stops) this.#timeline.reach(after);
  }

  async #back() {
    const before = this.#timeline.current;
    let colony = this.#timeline.checkpoint;
    while (colony && colony.generation < before.generation - 1n) {
      colony = await this.#later(colony, Number(before.generation - 1n - colony.generation));
      if (this.#timeline.current !== before) return;
      this.#timeline.remember(colony);
    }
    if (colony) this.#timeline.reach(colony);
  }

  /**
   * @param {Colony} colony
   * @param {number} most
   * @returns {Promise<Colony>}
   */
  async #later(colony, most) {
    const { cells, generations } = await this.#simulation.advance(
      colony.rule,
      colony.cells,
      most,
      MILLISECONDS_A_FRAME,
    );
    if (!generations) throw new TooBig();
    return { ...colony, cells, generation: colony.generation + BigInt(generations) };
  }
}
