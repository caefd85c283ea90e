/**
 * A colony as drafts and share links hold it. These outlive the scripts that wrote them, so a
 * stored colony names its rule in text, and the server compiles it afresh.
 */

import { Cells } from "../engine/cells.js";
import { MOST_TILES } from "../engine/stepper.js";
import { fetchRule } from "./server.js";

/** @import { View } from "../board/view.js" */
/** @import { Rule } from "../engine/stepper.js" */
/** @import { Colony } from "./colony.js" */
/** @import { Moment } from "./timeline.js" */

/** @typedef {{rule: string, generation: string, name: string | null, cells: string}} StoredColony */
/** @typedef {{current: StoredColony, start?: StoredColony, drawn: boolean}} StoredMoment */
/** @typedef {{x: number, y: number, width: number, height: number}} StoredView In cell widths, to suit any screen. */

/** @type {(colony: Colony) => StoredColony} */
export const storeColony = ({ rule, generation, name, cells }) => ({
  rule: rule.text,
  generation: String(generation),
  name,
  cells: cells.encode(),
});

/**
 * @param {StoredColony} stored
 * @param {Map<string, Rule>} rules Those already known, which this adds to.
 * @returns {Promise<Colony>}
 */
export async function restoreColony(stored, rules) {
  const cells = Cells.decode(stored.cells);
  if (cells.tiles > MOST_TILES || !/^\d{1,1000}$/.test(stored.generation)) throw new RangeError("not a colony");
  const rule = rules.get(stored.rule) ?? (await fetchRule({ text: stored.rule }));
  rules.set(stored.rule, rule);
  return {
    rule,
    cells,
    generation: BigInt(stored.generation),
    name: typeof stored.name === "string" ? stored.name : null,
  };
}

/** @type {(moment: Moment) => StoredMoment} */
export const storeMoment = ({ current, start, drawn }) => ({
  current: storeColony(current),
  start: start === current ? undefined : storeColony(start),
  drawn,
});

/**
 * @param {StoredMoment} stored
 * @param {Map<string, Rule>} rules
 * @returns {Promise<Moment>}
 */
export async function restoreMoment({ current, start, drawn }, rules) {
  const colony = await restoreColony(current, rules);
  return { current: colony, start: start ? await restoreColony(start, rules) : colony, drawn };
}

/** @type {(view: View) => StoredView} */
export const storeView = ({ x, y, scale, pixelWidth, pixelHeight }) => ({
  x,
  y,
  width: pixelWidth / scale,
  height: pixelHeight / scale,
});

/**
 * Show at least what the stored view showed.
 * @param {View} view
 * @param {StoredView} stored
 */
export function restoreView(view, { x, y, width, height }) {
  if (![x, y, width, height].every(Number.isFinite) || width <= 0 || height <= 0) return;
  Object.assign(view, { x, y, scale: Math.min(view.pixelWidth / width, view.pixelHeight / height) });
  view.zoom(1);
}
