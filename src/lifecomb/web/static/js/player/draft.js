/** A page's draft in local storage: the colony, its start, and the last drawings that something replaced. */

import { phrase, Refusal } from "../dom.js";
import { restoreColony, restoreView, storeColony, storeView } from "./stored.js";

/** @import { Player } from "./player.js" */
/** @import { StoredColony } from "./stored.js" */
/** @import { Moment } from "./timeline.js" */

/** @typedef {{current: StoredColony, start?: StoredColony, drawn: boolean}} StoredMoment */

const VERSION = 1;
const MOST_REPLACED = 5;
const SAVE_MILLISECONDS = 800;
const SMALL_TILES = 100;

/** @type {(moment: Moment) => StoredMoment} */
const storeMoment = ({ current, start, drawn }) => ({
  current: storeColony(current),
  start: start === current ? undefined : storeColony(start),
  drawn,
});

export class Draft {
  #player;
  #key = `lifecomb:draft:${location.pathname}`;
  /** False until the stored draft has been taken up, so that nothing writes over one that could not be read. */
  #owned = false;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
  }

  /** @returns {Promise<boolean>} Whether there was one. */
  async restore() {
    const { timeline, view } = this.#player;
    const text = this.#read();
    if (text) {
      const rules = new Map([[timeline.current.rule.text, timeline.current.rule]]);
      /** @type {Moment[]} */
      const moments = [];
      try {
        const stored = JSON.parse(text);
        if (stored.version !== VERSION) throw new Refusal(phrase("badDraft"));
        for (const { current, start, drawn } of /** @type {StoredMoment[]} */ ([...stored.replaced, stored.now])) {
          const colony = await restoreColony(current, rules);
          moments.push({ current: colony, start: start ? await restoreColony(start, rules) : colony, drawn });
        }
        timeline.resume(moments[moments.length - 1], moments.slice(0, -1));
        restoreView(view, stored.view);
      } catch (error) {
        if (error instanceof Refusal) throw error;
        // A damaged draft is set aside, and a new one may take its place.
        localStorage.setItem(`${this.#key}:damaged`, text);
        this.#owned = true;
        throw new Refusal(phrase("badDraft"));
      }
    }
    this.#owned = true;
    return Boolean(text);
  }

  /** @param {boolean} always Whether to keep a colony that the visitor has not drawn on. */
  keepUpToDate(always) {
    const player = this.#player;
    let [unsaved, warned] = [false, false];
    const save = () => {
      if (!unsaved) return;
      unsaved = false;
      player.attempt(
        () => this.#save(always),
        (text) => {
          if (!warned) player.say(text);
          warned = true;
        },
      );
    };
    player.addEventListener("change", () => {
      unsaved = true;
    });
    // Storing a big colony takes longer than a frame, so while one runs it waits for a stop or for the page to close.
    setInterval(() => (!player.runner.running || player.colony.cells.tiles < SMALL_TILES) && save(), SAVE_MILLISECONDS);
    addEventListener("pagehide", save);
    document.addEventListener("visibilitychange", save);
  }

  /** @param {boolean} always */
  #save(always) {
    const { timeline, view } = this.#player;
    if (!this.#owned) return;
    const { now } = timeline;
    const replaced = timeline.replaced.slice(-MOST_REPLACED);
    if (!always && !now.drawn && !replaced.length) {
      if (this.#read()) localStorage.removeItem(this.#key);
      return;
    }
    // Where there is no room for all, the visitor's own work matters most: its start, then what was replaced.
    const fallbacks = [[...replaced, now], [...replaced, { ...now, current: now.start }], now.drawn ? [] : replaced];
    for (const [index, moments] of fallbacks.entries()) {
      if (!moments.length) continue;
      const stored = moments.map(storeMoment);
      try {
        const draft = { version: VERSION, now: stored.pop(), replaced: stored, view: storeView(view) };
        localStorage.setItem(this.#key, JSON.stringify(draft));
        if (index === 0) return;
        break;
      } catch {
        // Try a smaller one.
      }
    }
    throw new Refusal(phrase("draftNotSaved"));
  }

  #read() {
    try {
      return localStorage.getItem(this.#key);
    } catch {
      return null; // The browser is set to store nothing.
    }
  }
}
