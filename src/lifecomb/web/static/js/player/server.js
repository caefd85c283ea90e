/** What the page asks of the server: reading patterns and rules, and writing files. */

import { dataOf, phrase, Refusal } from "../dom.js";
import { fromPayload } from "./colony.js";

/** @import { Rule } from "../engine/stepper.js" */
/** @import { Colony } from "./colony.js" */

/**
 * @param {string} path
 * @param {Record<string, string>} query
 * @param {Blob | string} [body]
 */
async function ask(path, query, body) {
  const { base, token } = dataOf("setup");
  const options = body === undefined ? {} : { method: "POST", body, headers: { "X-CSRFToken": token } };
  const response = await fetch(`${base}${path}?${new URLSearchParams(query)}`, options).catch(() => {
    throw new Refusal(phrase("offline"));
  });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({ error: `HTTP ${response.status}` }));
  throw new Refusal(phrase("refused", { cause: error }));
}

/**
 * @param {Blob | string} source A name, or a file in any format.
 * @returns {Promise<{colony: Colony, notices: string[]}>}
 */
export async function readPattern(source) {
  if (source instanceof Blob && source.size > dataOf("setup").largestFile) throw new Refusal(phrase("fileTooBig"));
  const { pattern, notices } = await (await ask("load", {}, source)).json();
  return { colony: fromPayload(pattern), notices };
}

/** @param {string} slug */
export const fetchSample = async (slug) => fromPayload(await (await ask("sample", { slug })).json());

/**
 * @param {Record<string, string>} query A rule's `text`, or the numbers of a rule of HexLife's family.
 * @returns {Promise<Rule>}
 */
export const fetchRule = async (query) => (await ask("rule", query)).json();

/**
 * @param {Colony} colony
 * @param {string} kind
 */
export async function exportAs({ rule, cells, generation, name }, kind) {
  const body = JSON.stringify({ rule: rule.text, cells: cells.encode(), generation: String(generation), name });
  return (await ask("export", { kind }, body)).blob();
}
