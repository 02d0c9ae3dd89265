/** How a review writes costs and kinds of error. */

/** @import { Decision, Fault } from "./answers" */
import { sentence } from "../bench/words.js";
import { el } from "../shared/dom.js";

const FAULTS = {
  sound: ["Against sound play", "It loses against anybody who plays well.", "bad"],
  opponent: ["Against these opponents", "Sound play allows it. It loses to the way that these opponents play.", "busy"],
};

/** @param {Fault | null} fault */
export function faultBadge(fault) {
  if (!fault) return null;
  const [label, title, tone] = FAULTS[fault];
  return el("span", { class: `badge ${tone}`, title }, label);
}

/** @param {number} amount */
const figure = (amount) => amount.toLocaleString("en", { maximumFractionDigits: Math.abs(amount) < 1 ? 2 : Math.abs(amount) < 100 ? 1 : 0 });

/** @param {number} amount @param {number | null} [half] Of the 95% interval. */
export const inBigBlinds = (amount, half) => `${figure(amount)}${half ? `\u00a0±\u00a0${figure(half)}` : ""}\u00a0bb`;

/** As `Call 12 bb` and `Fold`. @param {Decision} decision */
export function choices({ options, played, instead }) {
  return { played: options.find((option) => option.is_played)?.label ?? sentence(played), best: options.find((option) => option.action === instead)?.label ?? sentence(instead) };
}
