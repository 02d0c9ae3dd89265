/** A bot's parameters, as the server declares them, and the box in which one is typed. */

import { api } from "../shared/api.js";
import { el } from "../shared/dom.js";

/** @typedef {import("./words.js").Setting} Setting */
/** @typedef {{name: string, help: string, default: Setting, value: Setting, low: number, high: number, whole: boolean, choices: Setting[]}} Parameter */
/** @typedef {{name: string, title: string, games: string[], parameters: Parameter[]}} Group */

/** @param {string} bot @returns {Promise<{description: string, groups: Group[]}>} */
export function parametersOf(bot) {
  return api(`/v1/studio/parameters?${new URLSearchParams({ bot })}`);
}

/** A value after one press of an arrow key: a round step of at most 1, and about a hundredth of the range. @param {Parameter} parameter @param {number} value @param {number} way 1 or -1. */
export function stepped({ low, high, whole }, value, way) {
  const step = whole ? 1 : Math.min(1, 10 ** (Math.round(Math.log10(high - low)) - 2));
  return Math.min(high, Math.max(low, Number((value + way * step).toFixed(10))));
}

/** It takes any number within the bounds. @param {Parameter} parameter @param {object} props */
export function numberBox(parameter, props) {
  const { low, high, whole } = parameter;
  const box = el("input", { type: "number", min: low, max: high, step: whole ? 1 : "any", ...props });
  // With `step="any"`, the browser's own arrows move by 1.
  box.addEventListener("keydown", (event) => {
    const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!way) return;
    event.preventDefault();
    box.valueAsNumber = stepped(parameter, box.value ? box.valueAsNumber : Number(parameter.value), way);
    box.dispatchEvent(new Event("change"));
  });
  return box;
}
