/** Playing cards. Their size follows the CSS variable `--card`, a width. */

import { el } from "./dom.js";

/** @type {Record<string, string>} */
const SUITS = { c: "clubs", d: "diamonds", h: "hearts", s: "spades" };

/** @param {string | null} name As in `Ah`; null is face down. */
export function card(name) {
  if (!name) return el("span", { class: "card back", role: "img", "aria-label": "face down" });
  const rank = name[0] === "T" ? "10" : name[0];
  const suit = SUITS[name[1]];
  const props = { class: `card ${suit}`, role: "img", "aria-label": `${rank} of ${suit}` };
  return el("span", { ...props, "data-card": name }, el("b", {}, rank), el("i"));
}

/** @param {string} text As in `AhKd`. @returns {string[]} */
export function splitCards(text) {
  return text.match(/../g) ?? [];
}

/** @param {string} text As in `AhKd`. */
export function cards(text) {
  return el("span", { class: "cards" }, splitCards(text).map(card));
}
