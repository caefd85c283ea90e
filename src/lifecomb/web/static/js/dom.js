/** Finding the page's parts and its words. */

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page lacks #${id}`);
  return found;
}

/**
 * What the server put in the page for its scripts.
 * @param {string} id
 */
export const dataOf = (id) => JSON.parse(element(id, HTMLScriptElement).text);

/** @type {Record<string, string> | undefined} */
let phrases;
const numbers = new Intl.NumberFormat(document.documentElement.lang);

/** @param {number | bigint} value */
export const number = (value) => numbers.format(value);

/** @type {(part: bigint, whole: bigint) => number} In thousandths, however long the numbers are. */
export const share = (part, whole) => Number((1000n * part) / (whole || 1n)) / 1000;

/**
 * A phrase in the page's language, with its {blanks} filled in.
 * @param {string} key
 * @param {Record<string, string | number | bigint>} values
 */
export function phrase(key, values = {}) {
  phrases ??= dataOf("phrases");
  return (phrases?.[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name];
    return typeof value === "string" ? value : number(value);
  });
}

/** An error whose message is meant for the visitor. */
export class Refusal extends Error {}

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
