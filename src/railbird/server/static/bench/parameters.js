/** A bot's parameters, as the server declares them. */

import { api } from "../shared/api.js";

/** @typedef {import("./words.js").Setting} Setting */
/** @typedef {{name: string, help: string, default: Setting, value: Setting, low: number, high: number, whole: boolean, choices: Setting[]}} Parameter */
/** @typedef {{name: string, title: string, games: string[], parameters: Parameter[]}} Group */

/** @param {string} bot @returns {Promise<{description: string, groups: Group[]}>} */
export function parametersOf(bot) {
  return api(`/v1/studio/parameters?${new URLSearchParams({ bot })}`);
}
