/** The Library page: results, hands and statistics, for one player or a pool, under one filter. */

/** @import { Contents } from "./answers" */
/** @import { Child } from "../shared/dom.js" */
import { action, note, portrait, startPage } from "../bench/controls.js";
import { Adding } from "../profiles/adding.js";
import { fitClone } from "../profiles/clone.js";
import { RunningJobs } from "../profiles/running.js";
import { ApiError } from "../shared/api.js";
import { byId, el, fill, toast } from "../shared/dom.js";
import { plural, roomName } from "../shared/words.js";
import { conditions, go, here, link } from "./address.js";
import { askLibrary, queryOf } from "./api.js";
import { FilterBar } from "./filters.js";
import { showHand } from "./hand.js";
import { handsView } from "./hands.js";
import { openPicker } from "./picker.js";
import { resultsView } from "./results.js";
import { openSources } from "./sources.js";
import { statisticsView } from "./statistics.js";
import { roomKey } from "./words.js";

/** Each asks the server, and gives a way to draw the answer if that is still wanted. @type {Record<string, [string, () => Promise<() => Child[]>]>} */
const VIEWS = { results: ["Results", resultsView], hands: ["Hands", handsView], statistics: ["Statistics", statisticsView] };

const main = byId("main");
const [adding, running, filters] = [new Adding(main, load), new RunningJobs(load), new FilterBar()];
const subject = el("div", { class: "subject" });
const body = el("div", { class: "stack view" }, el("p", { class: "empty" }, "Reading the library…"));
const browser = el("div", { class: "stack view" }, el("div", { class: "panel stack" }, subject, filters.node), body);
/** @type {Contents | undefined} */
let everything;
/** What the chosen player or room has played, which fills the filters' menus. @type {{key: string, played: Contents} | undefined} */
let chosen;
/** The address of what is on show, without any open hand. @type {string | undefined} */
let drawn;

async function load() {
  // A job that ends between these two calls must not be missed by both.
  await running.find();
  /** @type {Contents} */
  const found = await askLibrary("", { limit: 1 });
  [everything, chosen, drawn] = [found, undefined, undefined];
  const summary = found.hands ? `${plural(found.hands, "hand")}, ${plural(found.total_players, "player")}.` : "Every hand that you import or play.";
  const buttons = found.hands > 0 && el("div", { class: "row" }, action("Sources", openSources), adding.buttons());
  const head = el("header", { class: "masthead top-line" }, el("div", {}, el("h1", {}, "Library"), el("p", { class: "muted" }, summary)), buttons);
  const command = note("For a large folder, ", el("code", {}, "railbird import FOLDER"), " is quicker.");
  fill(main, head, running.node, found.hands ? browser : adding.invitation("See whether you win and where, replay any hand, and compare your play with the pool's.", command));
  if (!found.hands) history.replaceState(null, "", location.pathname);
  await draw();
}

async function draw() {
  if (!everything?.hands) return;
  const { view = "", player, room } = here();
  if (!Object.hasOwn(VIEWS, view)) return go(firstView(everything), "replace");
  showHand();
  const address = String(queryOf({ ...here(), hand: null, place: null }));
  if (address === drawn) return;
  drawn = address;
  body.classList.add("stale");
  const key = JSON.stringify([player, room]);
  const asked = VIEWS[view][1]().catch((error) => error);
  /** @type {Contents} */
  const played = chosen?.key === key ? chosen.played : await askLibrary("", { player, room, limit: 0 }).catch(() => ({ ...everything, hands: 0 }));
  if (address !== drawn) return;
  chosen = { key, played };
  showSubject(everything, played);
  filters.show(played);
  const answer = await asked;
  if (address !== drawn) return;
  filters.blame(answer instanceof ApiError ? answer : null);
  fill(body, answer instanceof Error ? el("p", { class: "problem", role: "alert" }, answer.message, " ", el("a", { href: "library" }, "Start afresh")) : answer());
  body.classList.remove("stale");
}

/** The player with the most hands is most likely the owner of the records. @param {Contents} everything */
function firstView({ players: [first] }) {
  const { hand, player } = here();
  if (hand || Object.keys(conditions()).length) return { hand, view: player ? "results" : "hands" };
  return first ? { view: "results", player: first.name, room: roomKey(first.room) } : { view: "statistics" };
}

/** @param {Contents} everything @param {Contents} played */
function showSubject(everything, played) {
  const { player, room, stakes, view } = here();
  const name = player ?? (room ? `${roomName(room)} pool` : "Every room");
  const about = [player && (room ? roomName(room) : "Any room"), plural(played.hands, "hand")].filter(Boolean).join(" · ");
  const words = el("span", {}, el("b", { class: "ellipsis" }, name), el("small", { class: "muted ellipsis" }, about));
  const who = el("button", { class: "whose", title: "Choose a player or a pool", onclick: () => openPicker(everything) }, player && portrait(player, 40, false), words);
  const tabs = Object.entries(VIEWS).map(([key, [label]]) => link({ view: key }, { "aria-current": key === view && "page" }, label));
  const clone = played.hands > 0 && (player || room) && action("Clone", () => fitClone({ name: player, room, stakes }, () => running.find()));
  fill(subject, who, el("nav", { class: "tabs", "aria-label": "Views" }, tabs), clone);
  document.title = `${name} · Library · Railbird`;
}

addEventListener("popstate", () => draw().catch(toast));
addEventListener("deleted", () => load().catch(toast));
startPage(main, load);
