/** Share links: `#1.` and then JSON, compressed with raw deflate, in URL-safe base64. No server stores them. */

import { phrase, Refusal } from "../dom.js";
import { boardOf, holds } from "../engine/grid.js";
import { ontoBoard } from "./colony.js";
import { restoreColony, storeColony, storeView } from "./stored.js";

/** @import { View } from "../board/view.js" */
/** @import { Colony } from "./colony.js" */
/** @import { StoredView } from "./stored.js" */

const PREFIX = "#1.";
const LONGEST_LINK = 60_000;
const MOST_UNPACKED = 8e6;

/** @param {string} fragment */
export const isShared = (fragment) => fragment.startsWith(PREFIX);

/**
 * @param {Colony} colony
 * @param {View} view
 */
export async function fragmentFor(colony, view) {
  const text = JSON.stringify({ ...storeColony(colony), view: storeView(view) });
  const packed = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate-raw"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  if (bytes.length * (4 / 3) > LONGEST_LINK) throw new Refusal(phrase("linkTooLong"));
  return (
    PREFIX +
    btoa(String.fromCharCode(...bytes))
      .replace(/\+/g, "-")
      .replace(/\//g, "_")
      .replace(/=/g, "")
  );
}

/**
 * Anyone can write a link. Its cells beyond a torus wrap round, and those beyond a wall are refused.
 * @param {Colony} colony
 */
function onItsBoard(colony) {
  const [{ grid }, box] = [colony.rule, colony.cells.bounds];
  const board = boardOf(grid);
  const fits = !box || (holds(board, box.x, box.y) && holds(board, box.x + box.width - 1, box.y + box.height - 1));
  return fits ? colony : { ...colony, cells: ontoBoard(colony.cells, grid) };
}

/**
 * @param {string} fragment
 * @returns {Promise<{colony: Colony, view: StoredView}>}
 */
export async function readFragment(fragment) {
  try {
    const binary = atob(fragment.slice(PREFIX.length).replace(/-/g, "+").replace(/_/g, "/"));
    const reader = new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))])
      .stream()
      .pipeThrough(new DecompressionStream("deflate-raw"))
      .pipeThrough(new TextDecoderStream())
      .getReader();
    let text = "";
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      text += part.value;
      if (text.length > MOST_UNPACKED) throw new RangeError("the link unpacks to too much");
    }
    const stored = JSON.parse(text);
    const colony = await restoreColony({ ...stored, remote: undefined }, new Map());
    return { colony: onItsBoard(colony), view: { ...stored.view } };
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(phrase("badLink"));
  }
}
