/** A page's draft in local storage: the colony, its start, and the last drawings that something replaced. */

import { phrase, Refusal } from "../dom.js";
import { restoreMoment, restoreView, storeMoment, storeView } from "./stored.js";
import { MOST_REPLACED } from "./timeline.js";

/** @import { Player } from "./player.js" */
/** @import { StoredMoment, StoredView } from "./stored.js" */
/** @import { Moment } from "./timeline.js" */

const VERSION = 1;
const SAVE_MILLISECONDS = 800;
const SMALL_TILES = 100;

/** @typedef {{version: number, now: StoredMoment, replaced: StoredMoment[], view: StoredView}} StoredDraft */

/** @type {(text: string) => StoredDraft} */
function parsed(text) {
  const stored = JSON.parse(text);
  if (stored.version !== VERSION) throw new RangeError("a draft of an unknown format");
  return stored;
}

export class Draft {
  #player;
  #key = `lifecomb:draft:${location.pathname}`;
  /** @type {string | null} What this tab last took up or wrote. Anything else in store is another tab's work. */
  #known = null;
  /** @type {Moment} The colony at that time. */
  #knownMoment;
  /** @type {StoredMoment[]} Drawings that this tab found in store but does not show. They are written back. */
  #others = [];
  /** @type {Moment | null} What is saved on the server, and so needs no draft. */
  #discarded = null;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    this.#knownMoment = player.timeline.now;
  }

  async restore() {
    const { timeline, view } = this.#player;
    const text = this.#read();
    if (!text) return;
    const rules = new Map([[timeline.current.rule.text, timeline.current.rule]]);
    /** @type {Moment[]} */
    const moments = [];
    try {
      const stored = parsed(text);
      for (const moment of [...stored.replaced, stored.now]) moments.push(await restoreMoment(moment, rules));
      timeline.resume(moments[moments.length - 1], moments.slice(0, -1));
      restoreView(view, stored.view);
    } catch (error) {
      // If only the server failed, the draft is sound, and is kept as another tab's would be.
      if (error instanceof Refusal) throw error;
      this.#setAside(text);
      throw new Refusal(phrase("badDraft"));
    }
    [this.#known, this.#knownMoment] = [text, timeline.now];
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
    const isSmall = () => !player.colony.remote && player.colony.cells.tiles < SMALL_TILES;
    // Storing a big colony takes longer than a frame, so while one runs it waits for a stop or for the page to close.
    setInterval(() => (!(player.runner.running || player.runner.leap) || isSmall()) && save(), SAVE_MILLISECONDS);
    addEventListener("pagehide", save);
    document.addEventListener("visibilitychange", save);
  }

  /** The colony on the board is safe elsewhere. Another tab's draft is left as it is. */
  discard() {
    this.#discarded = this.#player.timeline.now;
    if (this.#known && this.#read() === this.#known && !this.#others.length) localStorage.removeItem(this.#key);
  }

  /** @param {boolean} always */
  #save(always) {
    const { timeline, view } = this.#player;
    const [{ now }, found] = [timeline, this.#read()];
    if (now === this.#discarded) return;
    if (found && found !== this.#known) {
      if (now === this.#knownMoment) return;
      this.#adopt(found);
    }
    const own = timeline.replaced.map(storeMoment);
    const distinct = new Map([...this.#others, ...own].map((moment) => [JSON.stringify(moment), moment]));
    const replaced = [...distinct.values()].slice(-MOST_REPLACED);
    if (!always && !now.drawn && !replaced.length) {
      if (found) localStorage.removeItem(this.#key);
      return;
    }
    // Where there is no room for all, the visitor's own work matters most: its start, then what was replaced.
    const attempts = [
      () => [...replaced, storeMoment(now)],
      () => [...replaced, storeMoment({ ...now, current: now.start })],
      () => (now.drawn ? [] : replaced),
    ];
    for (const attempt of attempts) {
      const moments = attempt();
      const text = JSON.stringify({
        version: VERSION,
        now: moments.at(-1),
        replaced: moments.slice(0, -1),
        view: storeView(view),
      });
      if (!moments.length || !this.#write(this.#key, text)) continue;
      [this.#known, this.#knownMoment] = [text, now];
      if (attempt === attempts[0]) return;
      break;
    }
    throw new Refusal(phrase("draftNotSaved"));
  }

  /** @param {string} text */
  #adopt(text) {
    try {
      const { replaced, now } = parsed(text);
      this.#others = [...this.#others, ...replaced, now].filter((moment) => moment.drawn).slice(-MOST_REPLACED);
    } catch {
      this.#setAside(text);
    }
  }

  /** @param {string} text A draft that cannot be read, which a new one is about to take the place of. */
  #setAside(text) {
    this.#write(`${this.#key}:damaged`, text);
    this.#known = text;
  }

  /**
   * @param {string} key
   * @param {string} text
   */
  #write(key, text) {
    try {
      localStorage.setItem(key, text);
      return true;
    } catch {
      return false;
    }
  }

  #read() {
    try {
      return localStorage.getItem(this.#key);
    } catch {
      return null; // The browser is set to store nothing.
    }
  }
}
