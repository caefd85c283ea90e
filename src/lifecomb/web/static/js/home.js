/** The first page: load a pattern, click cells, and play. */

import { paint } from "./board/painter.js";
import { View } from "./board/view.js";
import { Cells } from "./engine/cells.js";
import { boardOf, holds } from "./engine/grid.js";
import { LocalSimulation } from "./engine/simulation.js";

/** @import { Rule } from "./engine/stepper.js" */
/** @typedef {{name: string | null, rule: Rule, generation: string, cells: string}} Payload */

const MILLISECONDS_A_GENERATION = 80;

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 */
function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page lacks #${id}`);
  return found;
}

/** @type {{shelves: Record<string, string[]>, starts: Record<string, Payload>}} */
const setup = JSON.parse(element("setup", HTMLScriptElement).text);
const canvas = element("board", HTMLCanvasElement);
const go = element("go", HTMLButtonElement);
const names = element("names", HTMLSelectElement);
const shelf = element("shelf", HTMLFormElement);
const message = element("message", HTMLElement);
const simulation = new LocalSimulation();
const view = new View();

let shelfRule = "Life";
let state = stateOf(setup.starts[shelfRule]);
/** @type {number | undefined} */
let timer;

/** @param {Payload} payload */
function stateOf({ rule, generation, cells }) {
  return { rule, generation: BigInt(generation), cells: Cells.decode(cells) };
}

function show() {
  paint(canvas, view, state.rule.grid, state.cells);
  element("generation", HTMLElement).textContent = state.generation.toLocaleString("en");
  element("population", HTMLElement).textContent = state.cells.population.toLocaleString("en");
  element("rule", HTMLElement).textContent = state.rule.name ?? state.rule.text;
}

function fit() {
  view.pixelWidth = canvas.clientWidth;
  view.pixelHeight = canvas.clientHeight;
  canvas.width = Math.round(view.pixelWidth * devicePixelRatio);
  canvas.height = Math.round(view.pixelHeight * devicePixelRatio);
  view.lattice = state.rule.grid.lattice;
  view.fit(state.cells.bounds ?? { x: 0, y: 0, width: 1, height: 1 }, 4, 26);
  show();
}

async function step() {
  const before = state;
  const { cells, generations, tooBig } = await simulation.advance(before.rule, before.cells, 1, 0);
  // A click or a load in the meantime wins.
  if (state !== before) return;
  state = { ...before, cells, generation: before.generation + BigInt(generations) };
  if (tooBig) {
    stop();
    message.textContent = "The pattern has grown too big for this page.";
  }
  show();
}

function stop() {
  clearInterval(timer);
  timer = undefined;
  state = { ...state };
  go.textContent = "Go";
}

function start() {
  let busy = false;
  go.textContent = "Stop";
  timer = setInterval(async () => {
    if (busy) return;
    busy = true;
    await step();
    busy = false;
  }, MILLISECONDS_A_GENERATION);
}

/** @param {Payload} payload */
function open(payload) {
  stop();
  state = stateOf(payload);
  message.textContent = "";
  fit();
}

/**
 * @param {Blob | string} source
 * @param {string} rule
 */
async function load(source, rule = "") {
  try {
    const response = await fetch(`${shelf.dataset.url}?${new URLSearchParams({ rule })}`, {
      method: "POST",
      body: source,
      headers: { "X-CSRFToken": String(new FormData(shelf).get("csrfmiddlewaretoken")) },
    });
    const answer = await response.json();
    if (response.ok) open(answer.pattern);
    message.textContent = response.ok ? answer.notices.join(" ") : `Not loaded: ${answer.error}.`;
  } catch {
    message.textContent = "Not loaded: the server did not answer.";
  }
}

/** @param {string} rule */
function chooseShelf(rule) {
  shelfRule = rule;
  names.replaceChildren(...setup.shelves[rule].map((name) => new Option(name)));
  names.value = setup.starts[rule].name ?? "";
  open(setup.starts[rule]);
}

go.addEventListener("click", () => (timer === undefined ? start() : stop()));
element("step", HTMLButtonElement).addEventListener("click", () => {
  stop();
  step();
});
element("clear", HTMLButtonElement).addEventListener("click", () => {
  stop();
  state = { ...state, cells: new Cells(), generation: 0n };
  fit();
});
canvas.addEventListener("click", (event) => {
  const [x, y] = view.cellAt(event.offsetX, event.offsetY);
  if (!holds(boardOf(state.rule.grid), x, y)) return;
  state = { ...state, cells: state.cells.edited((set) => set(x, y, !state.cells.has(x, y))) };
  show();
});
shelf.addEventListener("submit", (event) => {
  event.preventDefault();
  load(names.value, shelfRule);
});
const picker = element("file", HTMLInputElement);
picker.addEventListener("change", async () => {
  if (picker.files?.length) await load(picker.files[0]);
  picker.value = "";
});
element("rules", HTMLFieldSetElement).addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement) chooseShelf(target.value);
});
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", show);
new ResizeObserver(fit).observe(canvas);
chooseShelf(shelfRule);
