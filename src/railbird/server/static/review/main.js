/** The Review page: a player's largest leaks and costliest decisions, in one session or in all their hands. */

/** @import { Review, Sessions } from "./answers" */
/** @import { Contents } from "../library/answers" */
import { action, nextStep, note, startPage } from "../bench/controls.js";
import { watch } from "../bench/watch.js";
import { go, here } from "../library/address.js";
import { queryOf } from "../library/api.js";
import { openPicker } from "../library/picker.js";
import { readContents, whose, whoseButton } from "../library/whose.js";
import { RunningJobs } from "../profiles/running.js";
import { api, ApiError } from "../shared/api.js";
import { byId, el, fill, percent } from "../shared/dom.js";
import { count, plural, roomName } from "../shared/words.js";
import { sampleNotice } from "../start/samples.js";
import { secretOf, secretsHeader } from "../table/kept.js";
import { decisionsPanel } from "./decisions.js";
import { isMostlyUnseen, leaksPanel } from "./leaks.js";
import { showDecision } from "./replay.js";
import { FRESH_SCOPE, scopeMenu, scopeOf } from "./scope.js";

const main = byId("main");
const masthead = el("header", { class: "masthead" }, el("div", {}, el("h1", {}, "Review"), el("p", { class: "muted" }, "What your habits cost, decision by decision.")));
/** The address of what is on show, without any open decision. @type {string | undefined} */
let drawn;
/** @type {Review | null} */
let review = null;
let stopper = new AbortController();
/** The server runs few reviews at once, so the next waits for one that is stopping. @type {Promise<unknown>} */
let previous = Promise.resolve();

async function draw() {
  const { table } = here();
  if (table) return followTable(table);
  const address = String(queryOf({ ...here(), hand: null, step: null }));
  if (address === drawn) return review ? showDecision(review) : undefined;
  [drawn, review] = [address, null];
  stopper.abort();
  const own = (stopper = new AbortController());
  const isLeft = () => stopper !== own;

  const everything = await readContents();
  const chosen = await whose(everything).catch(missing);
  if (isLeft()) return;
  if (!chosen) return fill(main, masthead, nobody(everything));
  const { player, room } = chosen;
  /** @type {Sessions} */
  const sessions = await api(`/v1/reviews/sessions?${queryOf({ player, room })}`);
  if (isLeft()) return;
  const who = whoseButton(player, `${roomName(room)} · ${plural(sessions.hands, "hand")}`, true, () => openPicker(everything, { pools: false, fresh: FRESH_SCOPE }));
  const body = el("div", { class: "stack findings" });
  fill(main, el("div", { class: "heading" }, masthead, who, scopeMenu(sessions)), sampleNotice(room), body);
  document.title = `${player} · Review · Railbird`;

  const asked = { ...scopeOf(sessions), player, room };
  previous = previous.then(async () => {
    const found = isLeft() ? null : await reviewed(asked, body, own).catch((error) => fail(body, error));
    if (!found || isLeft()) return;
    fill(body, findings((review = found)));
    showDecision(found);
  });
}

/** @param {object} asked @param {HTMLElement} body @param {AbortController} stopper @returns {Promise<Review | void>} */
async function reviewed(asked, body, stopper) {
  const headers = secretsHeader();
  const { id, hands, job } = await api("/v1/reviews", { body: asked, headers });
  const progress = el("div");
  if (job) fill(body, progress, note("Meanwhile you can ", el("a", { href: "plans" }, "plan against a regular"), "."));
  const ended = job && (await watch(progress, job, `Reviewing ${plural(hands, "hand")}`, { stopper }));
  if (ended?.error) throw new Error(ended.error);
  if (ended?.state === "stopped") return fill(body, el("div", { class: "panel empty" }, el("h2", {}, "The review was stopped"), el("p", {}, "Fewer hands take less time."), again("Start again")));
  return api(`/v1/reviews/${id}`, { headers });
}

/** @param {string} label */
const again = (label) => action(label, () => ((drawn = undefined), draw()), "primary");

/** Reviews of other hands may be in its way, and can be stopped from here. @param {HTMLElement} body @param {Error} error */
async function fail(body, error) {
  const others = new RunningJobs(async () => {}, ["review"]);
  fill(body, el("div", { class: "panel empty" }, el("h2", {}, "There is no review to show"), el("p", { role: "alert" }, error.message), again("Try again")), others.node);
  if (error instanceof ApiError && error.status === 409) await others.find().catch(() => {});
}

/** @param {Review} review */
function findings(review) {
  const { player, room, hands, known_hands, compared, table } = review;
  const rake = table.rake ? `a rake of ${percent(table.rake.share, 1)}${table.rake.cap_bb === null ? "" : ` up to ${Number(table.rake.cap_bb.toFixed(1))} bb`}` : "no rake";
  const unseen = known_hands < hands && ` The player's cards are known in ${count(known_hands)} of the ${plural(hands, "hand")}, and only those can be judged.`;
  const isPartial = isMostlyUnseen(review);
  return [
    isPartial && el("p", { class: "caveat" }, el("span", {}, unseen, " Shown hands are seldom folds, so much of their game is out of sight.")),
    leaksPanel(review),
    nextStep(`plans?${queryOf({ player, room })}`, "Plan against a regular", "Turn an opponent's hands into a few rules that beat them."),
    decisionsPanel(review),
    note(`${plural(compared, "decision")} in ${plural(known_hands, "hand")}, priced with ${rake}.`, !isPartial && unseen),
  ];
}

/** A table's link names only the table. The library knows its hands as a source. @param {string} table */
async function followTable(table) {
  const headers = { "x-secret": secretOf(table) ?? "" };
  const session = await api(`/v1/reviews/tables/${encodeURIComponent(table)}`, { headers }).catch(missing);
  if (session) return go({ table: null, ...session }, "replace");
  const back = el("a", { class: "button primary", href: `./?${queryOf({ table })}` }, "Back to the table");
  fill(main, masthead, el("div", { class: "panel empty" }, el("h2", {}, "Nothing to review yet"), el("p", {}, "You have finished no hand at this table in this browser."), back));
}

/** @param {unknown} error */
function missing(error) {
  if (error instanceof ApiError && error.status === 404) return null;
  throw error;
}

/** @param {Contents} everything */
function nobody(everything) {
  const start = el("a", { class: "button primary", href: "start" }, "Add hands, or try samples");
  if (!everything.total_players) return el("div", { class: "panel empty" }, el("h2", {}, "A review needs your hands"), el("p", {}, "The library has no named player yet."), start);
  return el("div", { class: "panel empty" }, el("h2", {}, "The library has no such player"), action("Choose a player", () => openPicker(everything, { pools: false, fresh: FRESH_SCOPE }), "primary"));
}

addEventListener("popstate", () => startPage(main, draw));
startPage(main, draw);
