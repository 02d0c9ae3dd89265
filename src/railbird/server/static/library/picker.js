/** Choosing whose hands to see: a player's, a room's pool's, or everyone's. */

/** @import { Contents, Person } from "./answers" */
/** @import { Query } from "./api.js" */
import { note, openDialog, portrait } from "../bench/controls.js";
import { inTurn } from "../bench/jobs.js";
import { el, fill } from "../shared/dom.js";
import { count, plural, roomName } from "../shared/words.js";
import { here, link } from "./address.js";
import { askLibrary } from "./api.js";
import { roomKey } from "./words.js";

const LISTED = 40;
/** Conditions that would seldom hold for somebody else. */
const FRESH = { stakes: null, currency: null, against: null, source: null, account: null };

/** @param {Query} changes @param {string} name @param {string} about @param {boolean} [isPlayer] */
function choice(changes, name, about, isPlayer = false) {
  const view = isPlayer || here().view !== "results" ? here().view : "statistics";
  const words = el("span", {}, el("b", { class: "ellipsis" }, name), el("small", { class: "muted" }, about));
  return link({ ...FRESH, view, ...changes }, { class: "pick button" }, isPlayer && portrait(name, 36, false), words);
}

/** @param {Person[]} players @param {Query} [fresh] */
export function playerChoices(players, fresh) {
  return players.map(({ name, room, hands }) => choice({ ...fresh, player: name, room: roomKey(room) }, name, `${roomName(room)} · ${plural(hands, "hand")}`, true));
}

/** @param {Contents} everything */
function poolChoices({ games, hands }) {
  /** @type {Map<string, number>} */
  const rooms = new Map();
  for (const game of games) rooms.set(game.room, (rooms.get(game.room) ?? 0) + game.hands);
  const pools = [...rooms].sort((a, b) => b[1] - a[1]).map(([room, held]) => choice({ player: null, room: roomKey(room) }, roomName(room), plural(held, "hand")));
  return rooms.size > 1 ? [...pools, choice({ player: null, room: null }, "Every room", plural(hands, "hand"))] : pools;
}

/** @param {Contents} everything @param {{pools?: boolean, fresh?: Query}} [ways] Whether a pool will do, and what else a choice changes. */
export function openPicker(everything, { pools: offersPools = true, fresh } = {}) {
  const [players, status] = [el("div", { class: "picks" }), note()];
  const pools = el("div", { class: "stack" }, el("h3", {}, "A room's pool"), el("div", { class: "picks pools" }, poolChoices(everything)), el("h3", {}, "A player"));
  let answered = "";
  const onkeydown = (/** @type {KeyboardEvent} */ { key }) => key === "Enter" && answered === search.value && players.querySelector("a")?.click();
  const search = el("input", { type: "search", placeholder: "Find a player", "aria-label": "Find a player", maxlength: 1000, oninput: () => find(), onkeydown });
  const close = el("button", { class: "quiet", onclick: () => dialog.close() }, "Close");
  const dialog = openDialog("broad listing", el("div", { class: "row" }, search, close), el("div", { class: "stack" }, offersPools && pools, players, status));
  dialog.addEventListener("click", ({ target }) => target instanceof Element && target.closest("a") && dialog.close(), true);
  // Each question is a pass over the library.
  const find = inTurn(async () => {
    const asked = search.value;
    /** @type {Contents | void} */
    const found = await askLibrary("", { containing: asked.trim(), limit: LISTED }).catch((error) => fill(status, error.message));
    if (!found) return;
    answered = asked;
    pools.hidden = Boolean(asked.trim());
    fill(players, playerChoices(found.players, fresh));
    const more = found.total_players > LISTED && `These are the ${LISTED} with the most hands, of ${count(found.total_players)}. Search finds the others.`;
    fill(status, found.total_players ? more : asked ? "Nobody has such a name." : "Every seat here is anonymous.");
  });
  find();
}
