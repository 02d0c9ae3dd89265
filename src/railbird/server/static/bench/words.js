/** How parameters, rates and estimates are written. */

import { percent } from "../shared/dom.js";

/** @typedef {boolean | number | string} Setting */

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
