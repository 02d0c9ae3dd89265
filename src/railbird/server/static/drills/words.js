/** A drill's figures, in a player's words. */

/** @import { Choice, Listed, Score } from "./answers" */
import { percent } from "../shared/dom.js";
import { titled } from "../shared/words.js";

/** In big blinds, without the unit. Small values get a second digit. @param {number} value */
export function blinds(value) {
  return Math.abs(value).toFixed(Math.abs(value) < 9.995 ? 2 : 1);
}

/** @param {number} value */
export function worth(value) {
  return Math.abs(value) < 0.005 ? "0" : (value > 0 ? "+" : "−") + blinds(value);
}

/** As the felt rounds it. @param {number} amount In big blinds. */
export const size = (amount) => String(Math.round(10 * amount) / 10);

/** As `Bet 4.5 bb`. @param {Choice} choice */
export function choiceName({ label, amount_bb }) {
  return amount_bb === null ? label : `${label} ${size(amount_bb)}\u00a0bb`;
}

/** @param {Pick<Listed, "opponent">} drill */
export const opponentName = ({ opponent }) => (opponent ? titled(opponent) : "sound play");

/** @param {Listed} drill */
export const drillName = (drill) => `${drill.title} against ${opponentName(drill)}`;

/** @param {Listed} drill */
export function tableName({ player, seats, stack, rake }) {
  const cap = rake?.cap_bb ? ` up to ${size(rake.cap_bb)} bb` : "";
  const raked = rake && `${size(100 * rake.share)}% rake${cap}`;
  return [player, seats === 2 ? "heads-up" : `${seats} seats`, `${stack} bb`, raked].filter(Boolean).join(" · ");
}

/** @param {Score} score */
export const rightShare = ({ right, answers }) => (answers ? percent(right / answers) : "–");

/** @param {Score} score */
export const lostEach = ({ cost_bb }) => (cost_bb === null ? "–" : `${blinds(cost_bb)} bb`);

/** @param {number} seconds Since 1970. */
export const when = (seconds) => new Date(1000 * seconds).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
