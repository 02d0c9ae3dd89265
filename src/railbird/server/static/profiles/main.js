/** The Profiles page: everyone whom the bots have seen, at the table or in uploaded hands. */

import { action, confirmed, note, startPage } from "../bench/controls.js";
import { plural } from "../shared/words.js";
import { api } from "../shared/api.js";
import { cards } from "../shared/cards.js";
import { byId, el, fill, toast } from "../shared/dom.js";
import { clonePlayer } from "./clone.js";
import { Detail } from "./detail.js";
import { addressOf, PlayerList } from "./list.js";
import { RunningJobs } from "./running.js";
import { droppedFiles, pickedFiles, upload } from "./upload.js";

const SITES = "PokerStars, GGPoker, Winamax, 888poker, PartyPoker, PokerNow, Open Hand History and PHH, loose or zipped.";

const main = byId("main");
const list = new PlayerList();
const running = new RunningJobs(load);
const side = el("div", { class: "side" });
const browser = el("div", { class: "browser" }, list.node, side);
const [summary, kept] = [el("p", { class: "muted" }), note()];
const pickers = { files: picker({ id: "files" }), folder: picker({ webkitdirectory: true }) };
/** @type {Detail | undefined} */
let detail;
let opening = 0;

/** @param {object} props */
function picker(props) {
  const input = el("input", { type: "file", multiple: true, hidden: true, ...props });
  input.addEventListener("change", () => {
    add(pickedFiles(input.files ?? []));
    input.value = "";
  });
  return input;
}

function addButtons() {
  return [action("Add a folder", () => pickers.folder.click(), "folder"), action("Add hands", () => pickers.files.click(), "primary")];
}

/** @param {import("./upload.js").Chosen[]} files */
async function add(files) {
  if (!files.length) return;
  await upload(files);
  await load().catch(toast);
}

async function load() {
  const [everyone, uploads] = await Promise.all([api("/v1/profiles"), api("/v1/uploads/hands"), running.find()]);
  const { total, save_error } = everyone;
  list.show(everyone);
  fill(summary, total ? `${plural(total, "profile")}, from the table and your hand histories.` : "Everyone whom the bots have seen.");
  const size = `${(uploads.bytes / 2 ** 20).toFixed(1)} MB`;
  fill(kept, uploads.files > 0 && [`The server keeps ${plural(uploads.files, "upload")} (${size}) for cloning. `, action("Delete them", deleteUploads, "link")]);
  const head = el("header", { class: "masthead top-line" }, el("div", {}, el("h1", {}, "Profiles"), summary), total > 0 && el("div", { class: "row" }, addButtons()));
  const unsaved = save_error && el("p", { class: "problem" }, `The latest hands from the tables are not here, because they cannot be saved: ${save_error}`);
  fill(main, head, unsaved, running.node, total ? browser : invitation(), kept, Object.values(pickers));
  await openPlayer();
}

function invitation() {
  const words = el("p", {}, "See how each opponent really plays, then practise against a copy of them.");
  const play = note("Or ", el("a", { href: "./" }, "play a few hands"), ", and find yourself here.");
  return el("div", { class: "panel empty drop" }, cards("AsKhQdJc"), el("h2", {}, "Drop your hand histories here"), words, el("div", { class: "row" }, addButtons()), note(SITES), play);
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
    const buttons = [action("Forget", () => forget(profile), "quiet"), action("Clone", () => clonePlayer(profile, addButtons(), () => running.find()), profile.can_clone ? "primary" : "")];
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
  if (!(await confirmed("Delete the uploads?", "The profiles stay, but their players can no longer be cloned. Any import stops.", "Delete"))) return;
  await api("/v1/uploads/hands", { method: "DELETE" });
  await load();
}

addEventListener("hashchange", () => (scrollTo(0, 0), openPlayer()));
addEventListener("dragover", (event) => {
  event.preventDefault();
  main.classList.toggle("dragging", event.dataTransfer?.types.includes("Files"));
});
addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || main.classList.remove("dragging"));
addEventListener("drop", (event) => {
  event.preventDefault();
  main.classList.remove("dragging");
  if (event.dataTransfer) droppedFiles(event.dataTransfer).then(add, toast);
});
startPage(main, load);
