/** The hunt and the challenge: draw a start, have it judged, and play it out. */

import { phrase } from "../dom.js";
import { Board } from "../lesson/board.js";
import { setup, toggled } from "../lesson/counting.js";
import { Desk } from "../lesson/desk.js";
import { Frame } from "../lesson/frame.js";
import { draftFor, keep } from "../lesson/keeping.js";
import { showLikeness, showNotebook, verdictOn } from "../lesson/notebook.js";
import { onPress, part, reveal, say } from "../lesson/page.js";
import { Playback } from "../lesson/playback.js";

/** @import { Standing } from "../lesson/desk.js" */
/** @import { Cell } from "../lesson/frame.js" */
/** @import { Entry, Likeness } from "../lesson/notebook.js" */

/** @typedef {Standing & {notebook: Entry[], waiting: Cell[] | null, finale: {cells: Cell[], text: string} | null}} View */
/** @typedef {{text?: string, strays?: Cell[], same?: Likeness, clue?: Cell[], until?: number, verdict?: string}} News */
/** @typedef {"drawing" | "predicting" | "playing" | "played" | "finished"} Stage */

const board = new Board(picked);
/** @type {Desk<View, News>} */
const desk = new Desk(answered);
/** @type {Cell[]} */
let white = [];
/** @type {Stage | undefined} */
let stage;
/** @type {Playback | undefined} */
let playback;

/** @param {Cell} cell */
function picked(cell) {
  if (stage === "drawing" && !desk.isBusy) draw(toggled(white, cell));
}

/** @param {Cell[]} cells */
function draw(cells) {
  if (!desk.view) return;
  keep({ draft: { white: cells, red: [], blue: [], board: desk.view.board } });
  layOut(desk.view);
}

/** @param {Stage} next */
function enter(next) {
  stage = next;
  const stages = ["drawing", "predicting", "playing", "played", "finished"];
  reveal({ ...Object.fromEntries(stages.map((name) => [name, name === next])), likeness: false });
  part("restart").hidden = next === "playing" || !desk.view?.notebook.length;
  part("note").className = "";
}

/** @param {View} view */
function layOut({ board: number, notebook, waiting, finished, finale }) {
  white = finale?.cells ?? waiting ?? draftFor(number)?.white ?? [];
  board.frame = Frame.around(finale?.cells ?? [], board.frame.lattice, 0, [setup.side, setup.side]);
  board.show({ white });
  showNotebook(notebook);
  part("status").textContent = setup.shapes
    ? phrase("shapesFound", { found: notebook.length, count: setup.shapes })
    : "";
  part("finale").textContent = finale?.text ?? "";
  enter(finished ? "finished" : waiting ? "predicting" : "drawing");
  const placed = phrase("countersPlaced", { placed: white.length, count: setup.counters });
  say(finished ? "" : waiting ? phrase("predictFate") : placed);
}

/** @type {(view: View, news: News | null) => void} */
function answered(view, news) {
  if (news?.until !== undefined) {
    playOut(view, news.until, news.verdict);
    return;
  }
  layOut(view);
  if (news?.clue) {
    draw(news.clue.map(([x, y]) => [x - 1, y - 1]));
    say(phrase("clueGiven"));
  }
  if (news?.text) {
    say(news.text);
    part("note").className = "wrong";
    board.show({ white, ringed: news.strays });
  }
  if (news?.same) {
    reveal({ likeness: true });
    showLikeness(view.notebook[news.same.number].cells, white, news.same);
  }
}

/**
 * The notebook keeps the answer back until the end.
 * @type {(view: View, until: number, verdict?: string) => void}
 */
function playOut({ notebook }, until, verdict) {
  const find = notebook[notebook.length - 1];
  playback = new Playback(board, white, until, () => {
    showNotebook(notebook);
    enter("played");
    say(verdict ?? `${find.name}. ${find.text} ${verdictOn(find)}`);
  });
  enter("playing");
  say(phrase("playItOut"));
}

onPress("offer", () => desk.send({ do: "offer", white }));
onPress("clear", () => desk.isBusy || draw([]));
onPress("clue", () => desk.send({ do: "clue" }));
onPress("go", () => playback?.goOrStop());
onPress("step", () => playback?.step());
onPress("skip", () => playback?.skip());
onPress("carry-on", () => desk.view && layOut(desk.view));
onPress("restart", () => confirm(phrase("sureToRestart")) && desk.send({ do: "restart" }));
for (const guess of Object.keys(setup.guesses)) onPress(`guess-${guess}`, () => desk.send({ do: "predict", guess }));
desk.send({ do: "look" });
