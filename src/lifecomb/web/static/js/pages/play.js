/** Starts the player on a page that has one. */

import { listenToPointers } from "../board/gestures.js";
import { dataOf, element, phrase, reducedMotion } from "../dom.js";
import { actionsOf } from "../player/actions.js";
import { fromPayload } from "../player/colony.js";
import { connectControls } from "../player/controls.js";
import { Draft } from "../player/draft.js";
import { listenToKeys } from "../player/keys.js";
import { Player } from "../player/player.js";
import { connectExport, connectImport, openSharedLink } from "../player/transfer.js";

const setup = dataOf("setup");
export const player = new Player(fromPayload(setup.pattern));
const actions = actionsOf(player);
connectControls(player, actions, setup.rate);
element("follow", HTMLInputElement).checked = player.follows = Boolean(setup.follows);
connectImport(player, actions);
connectExport(player, actions);
if (document.getElementById("tuning")) (await import("./tuning.js")).connectTuning(player);

const draft = new Draft(player);
await player.attempt(async () => {
  await draft.restore();
  if (!setup.keepsAnyColony && player.timeline.now.drawn) player.say(phrase("ownVersion"));
});
draft.keepUpToDate(setup.keepsAnyColony);

addEventListener("hashchange", () => player.attempt(() => openSharedLink(player)));
await player.attempt(() => openSharedLink(player));
listenToPointers(player);
listenToKeys(player, actions);
if (setup.autoplays && !player.timeline.now.drawn && !reducedMotion.matches) player.run(true);
player.redraw();
element("player", HTMLElement).removeAttribute("aria-busy");
