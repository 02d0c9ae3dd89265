/** How other pages start a drill. */

import { api, urlOf } from "../shared/api.js";

/** @typedef {{name: string, times: number, cost_bb?: number}} Split */
/** @typedef {{spot: string, played?: string, advised?: string, title?: string, splits?: Record<string, Split[]>}} Leak */
/** @typedef {{leak: Leak} | {rule: string, text: string}} Kind */

/** A review's leak holds whole hands, which a drill has no use for. @param {Leak} leak */
function withoutHands({ spot, played, advised, title, splits = {} }) {
  const counted = ["seat", "pot", "size"].map((by) => [by, (splits[by] ?? []).map(({ name, times }) => ({ name, times }))]);
  return { spot, played, advised, title, splits: Object.fromEntries(counted) };
}

/**
 * Create the drill, or find it again, and go to its page. A refusal is thrown as an `ApiError`.
 * @param {object} drill
 * @param {string | null} [drill.player] Who practises.
 * @param {string | null} [drill.opponent] A preset or a saved bot. Without one, sound play.
 * @param {number | null} [drill.seats]
 * @param {number | null} [drill.stack] In big blinds.
 * @param {{share: number, cap_bb: number | null} | null} [drill.rake]
 * @param {Kind[]} [drill.kinds] Without any, everyday spots.
 */
export async function startDrill({ player, opponent, seats, stack, rake, kinds = [] }) {
  const body = {
    player: player ?? "",
    opponent: opponent || null,
    seats: seats ?? undefined,
    stack: stack ?? undefined,
    rake: rake ? { share: rake.share, cap_bb: rake.cap_bb } : null,
    kinds: kinds.map((kind) => ("leak" in kind ? { leak: withoutHands(kind.leak) } : { rule: kind.rule, text: kind.text })),
  };
  const { id } = await api("/v1/drills", { body });
  location.assign(urlOf(`/drills?drill=${id}`));
}
