/** How names, numbers and statistics are written. */

import { percent } from "../shared/dom.js";

/** @typedef {boolean | number | string} Setting */

/** Each statistic's short name, and what it counts. @type {Record<string, [string, string]>} */
export const STATISTICS = {
  vpip: ["VPIP", "Pays to play before the flop"],
  pfr: ["PFR", "Raises before the flop"],
  three_bet: ["3-bet", "Re-raises an open"],
  af: ["AF", "Postflop bets and raises per call"],
  wtsd: ["WTSD", "Reaches showdown from the flop"],
  cbet: ["C-bet", "Bets the flop as the raiser"],
  fold_to_cbet: ["Fold to c-bet", "Folds to the raiser's flop bet"],
  fold_to_bet: ["Fold to bet", "Folds to any postflop bet"],
};

export const GAMES = { holdem: "Hold'em", omaha: "Omaha", shortdeck: "Short deck" };

/** @param {string} key @param {number | null | undefined} rate */
export function statText(key, rate) {
  if (rate === null || rate === undefined) return "–";
  return key === "af" ? rate.toFixed(1) : percent(rate, key === "three_bet" ? 1 : 0);
}

/** `church_mouse` as `Church mouse`. @param {string} name */
export function sentence(name) {
  const words = name.replaceAll("_", " ").replace(/\bthree bet\b/, "3-bet").replace(/\bfour bet\b/, "4-bet");
  return (words[0]?.toUpperCase() + words.slice(1)).replace(/\b(spr|ak|icm)\b/i, (word) => word.toUpperCase());
}

/** `church_mouse` as `Church Mouse`. @param {string} name */
export function titled(name) {
  return name.split("_").filter(Boolean).map(sentence).join(" ");
}

/** @param {number} number */
export function count(number) {
  return number.toLocaleString("en");
}

/** @param {number} number @param {string} noun */
export function plural(number, noun) {
  return `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {number} number */
export function signed(number, digits = 1) {
  return `${number < 0 ? "−" : "+"}${Math.abs(number).toFixed(digits)}`;
}

/** @param {number} mean @param {number | null} half Of the 95% interval. */
export function estimate(mean, half, digits = 1) {
  return signed(mean, digits) + (half === null ? "" : `\u00a0±\u00a0${half.toFixed(digits)}`);
}

/** @param {Setting} value */
export function settingText(value) {
  return String(typeof value === "number" ? Number(value.toPrecision(4)) : value);
}
