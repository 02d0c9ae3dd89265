/** The player whom this browser has chosen, who follows from page to page. */

/** @typedef {{player: string, room: string}} Chosen As the library's conditions name them. */

const KEY = "railbird.players";
const KEPT = 5;

/** The latest first. Looking at an opponent chooses them too, so a few earlier choices are kept. @returns {Chosen[]} */
export function chosenPlayers() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "[]").filter((/** @type {any} */ one) => typeof one.player === "string" && typeof one.room === "string");
  } catch {
    return [];
  }
}

/** @param {Chosen} chosen */
export function choosePlayer({ player, room }) {
  forgetPlayers((other) => other.player === player && other.room === room);
  localStorage.setItem(KEY, JSON.stringify([{ player, room }, ...chosenPlayers()].slice(0, KEPT)));
}

/** @param {(chosen: Chosen) => boolean} goes */
export function forgetPlayers(goes) {
  localStorage.setItem(KEY, JSON.stringify(chosenPlayers().filter((chosen) => !goes(chosen))));
}
