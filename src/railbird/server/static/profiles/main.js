/** The Profiles page: everyone whom the bots have seen, at the table or in uploaded hands. */

import { action, confirmed, note, startPage } from "../bench/controls.js";
import { startPlan } from "../plans/start.js";
import { plural } from "../shared/words.js";
import { api } from "../shared/api.js";
import { byId, el, fill } from "../shared/dom.js";
import { Adding, otherWays } from "./adding.js";
import { fitClone, withHands } from "./clone.js";
import { Detail } from "./detail.js";
import { addressOf, PlayerList } from "./list.js";
import { RunningJobs } from "./running.js";

const main = byId("main");
const list = new PlayerList();
const running = new RunningJobs(load);
const side = el("div", { class: "side" });
const browser = el("div", { class: "browser" }, list.node, side);
const [summary, kept] = [el("p", { class: "muted" }), note()];
const adding = new Adding(main, load);
/** @type {Detail | undefined} */
let detail;
let opening = 0;

async function load() {
  const [everyone, uploads] = await Promise.all([api("/v1/profiles"), api("/v1/uploads/hands"), running.find()]);
  const { total, save_error } = everyone;
  list.show(everyone);
  fill(summary, total ? `${plural(total, "profile")}, from the table and your hand histories.` : "Everyone whom the bots have seen.");
  const size = `${(uploads.bytes / 2 ** 20).toFixed(1)} MB`;
  fill(kept, uploads.files > 0 && [`The server keeps ${plural(uploads.files, "upload")} (${size}). `, action("Delete them", deleteUploads, "link")]);
  const head = el("header", { class: "masthead top-line" }, el("div", {}, el("h1", {}, "Profiles"), summary), total > 0 && el("div", { class: "row" }, adding.buttons()));
  const unsaved = save_error && el("p", { class: "problem" }, `The latest hands from the tables are not here, because they cannot be saved: ${save_error}`);
  fill(main, head, unsaved, running.node, total ? browser : adding.invitation("See how each opponent really plays, then practise against a copy of them.", otherWays()), kept);
  await openPlayer();
}

/** The player whom the address names or, failing that, the one with the most hands. */
async function openPlayer() {
  const named = new URLSearchParams(location.hash.slice(1));
  const { players, total, pools } = list.everyone;
  const address = named.has("name") ? `#${named}` : players[0] && addressOf(players[0]);
  main.classList.toggle("opened", named.has("name") && total > 0);
  if (!address || !total) return;
  list.mark(address);
  const turn = ++opening;
  const back = el("a", { class: "back", href: "#" }, "← All players");
  try {
    /** @type {import("./detail.js").Profile} */
    const profile = await api(`/v1/profiles/player?${address.slice(1)}`);
    if (turn !== opening) return;
    const clone = () => withHands(profile, adding.buttons(), (original) => fitClone(original, () => running.find()));
    const plan = profile.game === "holdem" && action("Plan against", () => withHands(profile, adding.buttons(), startPlan), profile.can_clone ? "primary" : "");
    const buttons = [action("Forget", () => forget(profile), "quiet"), action("Clone", clone), ...(plan ? [plan] : [])];
    detail?.histogram.dispose();
    detail = new Detail(profile, pools.find(({ stakes }) => stakes === profile.stakes)?.stats ?? {}, buttons);
    fill(side, back, detail.node);
  } catch (error) {
    fill(side, back, el("p", { class: "problem" }, /** @type {Error} */ (error).message));
  }
}

/** @param {{name: string, stakes: string}} player */
async function forget(player) {
  if (!(await confirmed(`Forget ${player.name}?`, "The bots will start afresh with this player at these stakes.", "Forget"))) return;
  await api(`/v1/profiles/player?${addressOf(player).slice(1)}`, { method: "DELETE" });
  history.replaceState(null, "", location.pathname);
  await load();
}

async function deleteUploads() {
  if (!(await confirmed("Delete the uploads?", "The hands that came only from uploads leave the library too, so their players can no longer be cloned. The profiles stay. Any import stops.", "Delete"))) return;
  await api("/v1/uploads/hands", { method: "DELETE" });
  await load();
}

addEventListener("hashchange", () => (scrollTo(0, 0), openPlayer()));
startPage(main, load);
