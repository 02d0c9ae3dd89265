/** The Library page: results, hands and statistics, for one player or a pool, under one filter. */

/** @import { Contents } from "./answers" */
/** @import { Child } from "../shared/dom.js" */
import { action, nextStep, note, startPage } from "../bench/controls.js";
import { planButton } from "../plans/start.js";
import { Adding, otherWays } from "../profiles/adding.js";
import { fitClone } from "../profiles/clone.js";
import { RunningJobs } from "../profiles/running.js";
import { ApiError } from "../shared/api.js";
import { byId, el, fill, toast } from "../shared/dom.js";
import { choosePlayer } from "../shared/player.js";
import { plural, roomName } from "../shared/words.js";
import { sampleNotice } from "../start/samples.js";
import { conditions, go, here, link } from "./address.js";
import { askLibrary, queryOf } from "./api.js";
import { FilterBar } from "./filters.js";
import { showHand } from "./hand.js";
import { handsView } from "./hands.js";
import { openPicker } from "./picker.js";
import { resultsView } from "./results.js";
import { openSources } from "./sources.js";
import { statisticsView } from "./statistics.js";
import { readContents, whose, whoseButton } from "./whose.js";

/** Each asks the server, and gives a way to draw the answer if that is still wanted. @type {Record<string, [string, () => Promise<() => Child[]>]>} */
const VIEWS = { results: ["Results", resultsView], hands: ["Hands", handsView], statistics: ["Statistics", statisticsView] };

const main = byId("main");
const [adding, running, filters] = [new Adding(main, load), new RunningJobs(load), new FilterBar()];
const subject = el("div", { class: "subject" });
const body = el("div", { class: "stack view" }, el("p", { class: "empty" }, "Reading the library…"));
const [notice, next] = [el("div"), el("div", { class: "stack" })];
const browser = el("div", { class: "stack view" }, notice, el("div", { class: "panel stack" }, subject, filters.node), body, next);
/** @type {Contents | undefined} */
let everything;
/** What the chosen player or room has played, which fills the filters' menus. @type {{key: string, played: Contents} | undefined} */
let chosen;
/** The address of what is on show, without any open hand. @type {string | undefined} */
let drawn;

async function load() {
  // A job that ends between these two calls must not be missed by both.
  await running.find();
  const found = await readContents();
  [everything, chosen, drawn] = [found, undefined, undefined];
  const summary = found.hands ? `${plural(found.hands, "hand")}, ${plural(found.total_players, "player")}.` : "Every hand that you import or play.";
  const buttons = found.hands > 0 && el("div", { class: "row" }, action("Sources", openSources), adding.buttons());
  const head = el("header", { class: "masthead top-line" }, el("div", {}, el("h1", {}, "Library"), el("p", { class: "muted" }, summary)), buttons);
  const command = note("For a large folder, ", el("code", {}, "railbird import FOLDER"), " is quicker.");
  fill(main, head, running.node, found.hands ? browser : adding.invitation("See whether you win and where, replay any hand, and compare your play with the pool's.", command, otherWays()));
  if (!found.hands) history.replaceState(null, "", location.pathname);
  await draw();
}

async function draw() {
  if (!everything?.hands) return;
  const { view = "", player, room } = here();
  if (!Object.hasOwn(VIEWS, view)) return go(await firstView(everything), "replace");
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

/** @param {Contents} everything */
async function firstView(everything) {
  const { hand, player } = here();
  if (hand || Object.keys(conditions()).length) return { hand, view: player ? "results" : "hands" };
  const chosen = await whose(everything);
  return chosen ? { view: "results", player: chosen.player, room: chosen.room } : { view: "statistics" };
}

/** @param {Contents} everything @param {Contents} played */
function showSubject(everything, played) {
  const { player, room, stakes, view } = here();
  const name = player ?? (room ? `${roomName(room)} pool` : "Every room");
  const about = [player && (room ? roomName(room) : "Any room"), plural(played.hands, "hand")].filter(Boolean).join(" · ");
  const who = whoseButton(name, about, Boolean(player), () => openPicker(everything));
  const tabs = Object.entries(VIEWS).map(([key, [label]]) => link({ view: key }, { "aria-current": key === view && "page" }, label));
  const [original, review] = [{ name: player, room, stakes }, `review?${queryOf(conditions())}`];
  const [isSomebody, isPlayer] = [played.hands > 0 && Boolean(player || room), played.hands > 0 && Boolean(player)];
  const uses = isSomebody && [action("Clone", () => fitClone(original, () => running.find())), planButton(original)];
  fill(subject, who, el("nav", { class: "tabs", "aria-label": "Views" }, tabs), el("div", { class: "row" }, uses, isPlayer && el("a", { class: "button primary", href: review }, "Find leaks")));
  fill(notice, sampleNotice(room));
  fill(next, isPlayer && nextStep(review, "Find the leaks", "Review these hands for the habits that cost most."));
  for (const part of [notice, next]) part.hidden = !part.firstChild;
  if (isPlayer && player && room) choosePlayer({ player, room });
  document.title = `${name} · Library · Railbird`;
}

addEventListener("popstate", () => draw().catch(toast));
addEventListener("deleted", () => load().catch(toast));
startPage(main, load);
