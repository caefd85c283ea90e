/** Starts the player on a page that has one. */

import { listenToPointers } from "../board/gestures.js";
import { dataOf, element, phrase, reducedMotion } from "../dom.js";
import { actionsOf } from "../player/actions.js";
import { fromPayload } from "../player/colony.js";
import { connectControls } from "../player/controls.js";
import { Draft } from "../player/draft.js";
import { connectIdentify } from "../player/identify.js";
import { connectJump } from "../player/jump.js";
import { listenToKeys } from "../player/keys.js";
import { Player } from "../player/player.js";
import { connectRevert, SaveBox } from "../player/saving.js";
import { connectExport, connectImport, openSharedLink } from "../player/transfer.js";

const setup = dataOf("setup");
export const player = new Player(fromPayload(setup.pattern));
const actions = actionsOf(player);
connectControls(player, actions, setup.rate);
element("follow", HTMLInputElement).checked = player.follows = Boolean(setup.follows);
connectImport(player, actions);
connectExport(player, actions);
connectIdentify(player, actions);
connectJump(player, actions);
if (document.getElementById("tuning")) (await import("./tuning.js")).connectTuning(player);
if (setup.saving) connectRevert(player, actions);

const draft = new Draft(player);
const saveBox = new SaveBox(player, actions, draft);
await player.attempt(async () => {
  await draft.restore();
  if (setup.keepsAnyColony || !player.timeline.now.drawn) return;
  player.say(setup.saving ? phrase("ownVersionOfSaved") : phrase("ownVersion"));
});
draft.keepUpToDate(setup.keepsAnyColony);

addEventListener("hashchange", () => player.attempt(() => openSharedLink(player)));
await player.attempt(() => openSharedLink(player));
await player.attempt(() => saveBox.resume());
listenToPointers(player);
listenToKeys(player, actions);
const isInUse = player.timeline.now.drawn || document.querySelector("dialog[open]");
if (setup.autoplays && !isInUse && !reducedMotion.matches) player.run(true);
player.redraw();
element("player", HTMLElement).removeAttribute("aria-busy");
