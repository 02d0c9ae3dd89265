/** How other pages start a plan. */

/** @import { Subject } from "./answers" */
import { action } from "../bench/controls.js";
import { api } from "../shared/api.js";
import { forgetPlayers } from "../shared/player.js";

/** Clone if need be and plan, or find the same plan again, and go to its page. @param {Subject & {seats?: number, stack?: number}} asked */
export async function startPlan(asked) {
  const { id } = await api("/v1/plans", { body: asked });
  // They were chosen only to be looked at: the next pages are about whoever must beat them.
  forgetPlayers(({ player, room }) => player === asked.name && room === (asked.room ?? room));
  location.assign(`plans?plan=${id}`);
}

/** @param {Subject} subject */
export function planButton(subject, kind = "", label = "Plan against") {
  return action(label, () => startPlan(subject), kind);
}
