/** How the library writes stakes, pots, statistics and winnings. */

/** @import { Sections } from "./answers" */
import { stakesText } from "../profiles/counts.js";
import { el } from "../shared/dom.js";
import { money } from "../shared/words.js";

/** @type {Record<string, string>} */
export const POTS = { walk: "Walk", limped: "Limped", raised: "Single-raised", "3bet": "3-bet", "4bet": "4-bet or more", bomb: "Bomb pot" };

/** A room as a filter names it. @param {string} room */
export const roomKey = (room) => room || "none";

/** Hold'em goes without saying, and the library cannot tell a sit-and-go from any other tournament. @param {string} stakes */
export function stakesName(stakes) {
  const text = stakesText(stakes).replace(/^Hold.em /, "").replace("sit-and-go", "tournament");
  return text.replace(/^t/, "T").replace(/\d+\.\d(?!\d)/g, "$&0");
}

/** @param {string} keys One statistic, or several between commas. @param {Sections} sections */
export function statisticName(keys, sections) {
  const names = keys.split(",").map((key) => {
    const [street = "", labels] = Object.entries(sections).find(([, labels]) => Object.hasOwn(labels, key)) ?? [];
    return labels ? labels[key] + (["Preflop", "Overall"].includes(street) ? "" : ` (${street.toLowerCase()})`) : key;
  });
  return names.join(" and ");
}

/** @param {number} amount @param {string} figure Of its size. */
const withSign = (amount, figure) => (/[1-9]/.test(figure) ? (amount < 0 ? "−" : "+") : "") + figure;

/** @param {number} amount @param {string | null} currency */
export const signedMoney = (amount, currency) => withSign(amount, money(Math.abs(amount), currency));

/** @param {number} amount */
export const bigBlinds = (amount) => `${amount.toLocaleString("en", { maximumFractionDigits: amount < 1000 ? 1 : 0 })}\u00a0bb`;

/** @param {number} amount */
export const signedBigBlinds = (amount) => withSign(amount, bigBlinds(Math.abs(amount)));

/** Green or red, by its sign. @param {string} text */
export const tinted = (text) => el("span", { class: { "+": "good", "−": "bad" }[text[0]] }, text);
