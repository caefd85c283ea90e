/** What a page asks of whatever steps its pattern. */

import { phrase, Refusal } from "../dom.js";
import { Cells } from "./cells.js";

/** @import { Rule } from "./stepper.js" */
/** @import { Reply, Request } from "./worker.js" */

/** @typedef {{cells: Cells, generations: number}} Outcome */
/**
 * `advance` takes up to the generations asked for, stopping early after `milliseconds`. It takes
 * none only if the next would be too big.
 * @typedef {object} Simulation
 * @property {(rule: Rule, cells: Cells, generations: number, milliseconds: number) => Promise<Outcome>} advance
 */

/**
 * Steps in a worker, and needs no network once it has started.
 * @implements {Simulation}
 */
export class LocalSimulation {
  #worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  /** @type {Map<number, {resolve: (outcome: Outcome) => void, reject: (error: Error) => void}>} */
  #waiting = new Map();
  #requests = 0;
  /** @type {Error | undefined} */
  #failure;

  constructor() {
    this.#worker.addEventListener("message", (/** @type {MessageEvent<Reply>} */ { data }) => {
      this.#waiting.get(data.id)?.resolve({ ...data, cells: new Cells(data.cells) });
      this.#waiting.delete(data.id);
    });
    this.#worker.addEventListener("error", (event) => {
      // An error with no message is a script that did not load.
      this.#failure = event.message ? new Error(event.message) : new Refusal(phrase("noWorker"));
      for (const { reject } of this.#waiting.values()) reject(this.#failure);
      this.#waiting.clear();
    });
  }

  /** @type {Simulation["advance"]} */
  advance(rule, { places, rows }, generations, milliseconds) {
    return new Promise((resolve, reject) => {
      if (this.#failure) throw this.#failure;
      /** @type {Request} */
      const request = { id: this.#requests++, rule, cells: { places, rows }, generations, milliseconds };
      this.#waiting.set(request.id, { resolve, reject });
      this.#worker.postMessage(request);
    });
  }
}
