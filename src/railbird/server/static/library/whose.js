/** Whose hands a page is about, and the button that changes that. */

/** @import { Contents } from "./answers" */
/** @import { Chosen } from "../shared/player.js" */
import { portrait } from "../bench/controls.js";
import { ApiError } from "../shared/api.js";
import { el } from "../shared/dom.js";
import { choosePlayer, chosenPlayers } from "../shared/player.js";
import { SAMPLE_PLAYER, SAMPLE_ROOM } from "../start/samples.js";
import { here } from "./address.js";
import { askLibrary } from "./api.js";
import { roomKey } from "./words.js";

/** Enough to reach past the samples' six. */
const LEADERS = 8;

/** The counts of the whole library, and the players with the most hands. @returns {Promise<Contents>} */
export const readContents = () => askLibrary("", { limit: LEADERS });

/**
 * Whom the address names, or else this browser has chosen, or else most likely owns the records.
 * @param {Contents} everything @returns {Promise<(Chosen & {hands: number}) | null>}
 */
export async function whose({ players }) {
  const { player, room } = here();
  for (const asked of player ? [{ player, room }] : chosenPlayers()) {
    /** @type {Contents | void} */
    const found = await askLibrary("", { ...asked, limit: 1 }).catch((error) => {
      if (player || !(error instanceof ApiError) || error.status !== 404) throw error;
    });
    const [person] = found?.players ?? [];
    if (!person) continue;
    const chosen = { player: person.name, room: roomKey(person.room), hands: person.hands };
    choosePlayer(chosen);
    return chosen;
  }
  const owner = players.find(({ room }) => room !== SAMPLE_ROOM) ?? players.find(({ name }) => name === SAMPLE_PLAYER);
  return owner ? { player: owner.name, room: roomKey(owner.room), hands: owner.hands } : null;
}

/** @param {string} name @param {string} about @param {boolean} isPlayer @param {() => void} onclick */
export function whoseButton(name, about, isPlayer, onclick) {
  const words = el("span", {}, el("b", { class: "ellipsis" }, name), el("small", { class: "muted ellipsis" }, about));
  return el("button", { class: "whose", title: "Choose whose hands", onclick }, isPlayer && portrait(name, 40, false), words);
}
