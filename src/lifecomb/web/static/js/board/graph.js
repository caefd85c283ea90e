/** The population over the last frames, as a line. */

/** @import { Colony } from "../player/colony.js" */

const MOST_POINTS = 240;

export class Graph {
  #line;
  /** @type {{generation: bigint, population: number}[]} */
  #points = [];

  /** @param {SVGPolylineElement} line In a box of 100 by 30. */
  constructor(line) {
    this.#line = line;
  }

  /** @param {Colony} colony */
  see({ generation, cells }) {
    const earlier = this.#points.filter((point) => point.generation < generation).slice(1 - MOST_POINTS);
    this.#points = [...earlier, { generation, population: cells.population }];
    const first = this.#points[0].generation;
    const span = Math.max(20, Number(generation - first));
    const most = Math.max(1, ...this.#points.map((point) => point.population));
    const places = this.#points.map(
      (point) =>
        `${((100 * Number(point.generation - first)) / span).toFixed(1)},${(28 - (26 * point.population) / most).toFixed(1)}`,
    );
    this.#line.setAttribute("points", [places[0], ...places].join(" "));
  }

  forget() {
    this.#points = [];
  }
}
