/** A decision in the table's replayer. It is open while the address names it. */

/** @import { Decision, Review } from "./answers" */
/** @import { Child } from "../shared/dom.js" */
/** @import { Whole } from "../library/answers" */
import { closeHand, go, here, link } from "../library/address.js";
import { askLibrary } from "../library/api.js";
import { el } from "../shared/dom.js";
import { ReplayDialog } from "../table/replay.js";
import { optionList } from "./options.js";
import { faultBadge, inBigBlinds } from "./words.js";

/** @type {ReplayDialog | null} */
let open = null;
/** @type {Decision | undefined} */
let shown;

/** @param {Decision} decision @param {Record<string, any>} props @param {(Child | Child[])[]} children */
export const replayLink = ({ line, step }, props, ...children) => link({ hand: line, step }, props, ...children);

/** Open, change or close the dialog, as the address says. @param {Review} review */
export function showDecision(review) {
  const { hand, step } = here();
  const lists = [review.costliest, ...review.leaks.map(({ examples }) => examples)];
  /** @param {Decision} decision */
  const isNamed = (decision) => String(decision.line) === hand && String(decision.step) === step;
  const list = lists.find((decisions) => decisions.some(isNamed));
  if (!list) return open?.dialog.close();
  if (open && shown && isNamed(shown)) return;
  open ??= new ReplayDialog((number) => fetchDecision(list, number));
  open.dialog.onclose = () => {
    open = null;
    closeHand();
  };
  open.open(list.findIndex(isNamed) + 1);
}

/** @param {Decision[]} list @param {number} number From 1. @returns {Promise<import("../table/replay.js").Opened>} */
async function fetchDecision(list, number) {
  const decision = (shown = list[number - 1]);
  const { line, seat, step, cost_bb, error } = decision;
  go({ hand: line, step }, "replace");
  /** @type {Whole} */
  const { replay } = await askLibrary(`/hands/${line}`, { place: seat }).catch((refusal) => {
    open?.dialog.close();
    throw refusal;
  });
  const verdict = () => [el("div", { class: "row spread" }, el("h2", {}, "The decision"), faultBadge(error)), optionList(decision)];
  const [previous, next] = [number - 1 || null, number < list.length ? number + 1 : null];
  return { replay, title: `−${inBigBlinds(cost_bb)}`, chairs: replay.bots.length, previous, next, address: { library: String(line) }, decision: { step, verdict } };
}
