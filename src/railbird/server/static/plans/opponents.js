/** The stored plans, and everyone whom a plan can be made against. */

/** @import { Listed, Subject } from "./answers" */
/** @import { Contents } from "../library/answers" */
/** @import { Chosen } from "../shared/player.js" */
/** @import { Bot } from "../table/protocol" */
import { note, panel, segments } from "../bench/controls.js";
import { inTurn } from "../bench/jobs.js";
import { sentence } from "../bench/words.js";
import { askLibrary } from "../library/api.js";
import { openPicker } from "../library/picker.js";
import { readContents, whose, whoseButton } from "../library/whose.js";
import { RunningJobs } from "../profiles/running.js";
import { api } from "../shared/api.js";
import { el, fill, toast } from "../shared/dom.js";
import { count, plural, roomName } from "../shared/words.js";
import { sampleNotice } from "../start/samples.js";
import { planButton } from "./start.js";
import { faceOf, opponentName, tableName } from "./words.js";

const LISTED = 11;
/** A clone from fewer is hardly to be trusted. */
const FEW_HANDS = 200;
const SHELVES = { cast: "The cast", saved: "Yours", style: "Styles" };

/** @param {HTMLElement} main */
export async function showOpponents(main) {
  const running = new RunningJobs(() => showOpponents(main), ["plan"]);
  await running.find();
  /** @type {[{plans: Listed[]}, {bots: Bot[]}, Contents | void]} */
  const [{ plans }, { bots }, everything] = await Promise.all([api("/v1/plans"), api("/v1/bots"), readContents().catch(toast)]);
  const chosen = everything && (await whose(everything).catch(toast));
  const who = everything && chosen && whoseButton(chosen.player, `You, at ${roomName(chosen.room)}`, true, () => openPicker(everything, { pools: false }));
  const title = el("div", {}, el("h1", {}, "Plans"), el("p", { class: "muted" }, "A few rules that beat one opponent, tested against their clone. A plan takes some minutes."));
  const stored = plans.length > 0 && panel("Your plans", null, el("div", { class: "opponents" }, plans.map(planLink)));
  fill(main, el("header", { class: "masthead" }, title, who || null), sampleNotice(chosen?.room), running.node, stored, chosen ? await regulars(chosen) : pools(everything || null), characters(bots));
}

/** @param {Listed} plan */
function planLink(plan) {
  const { id, error, subject, rules, made } = plan;
  const words = error ? [el("b", {}, "Unreadable"), el("small", { class: "muted" }, sentence(error))] : [el("b", { class: "ellipsis" }, nameOf(subject)), el("small", { class: "muted" }, `${plural(rules, "rule")} · ${tableName(plan)} · ${made.slice(0, 10)}`)];
  return el("a", { class: "button opponent", href: `plans?plan=${id}` }, !error && faceOf(subject, 40), el("span", {}, words));
}

/** @param {Subject} subject */
const nameOf = (subject) => (subject.bot || subject.name ? opponentName(subject) : `${roomName(subject.room ?? "")} pool`);

/** @param {Subject} subject @param {string} about */
function opponent(subject, about) {
  const words = el("span", {}, el("b", { class: "ellipsis" }, nameOf(subject)), el("small", { class: "muted" }, about));
  return el("div", { class: "opponent", role: "group", "aria-label": nameOf(subject) }, faceOf(subject, 40), words, planButton(subject, "", "Plan"));
}

/** Those who have sat with the player most. @param {Chosen} chosen */
async function regulars({ player, room }) {
  const [list, status] = [el("div", { class: "opponents" }), note()];
  const search = el("input", { type: "search", placeholder: "Find an opponent", "aria-label": "Find an opponent", maxlength: 1000, oninput: () => find().catch(toast) });
  const pool = opponent({ room }, "Everybody there, as one opponent");
  // Each question is a pass over the library.
  const find = inTurn(async () => {
    const asked = search.value;
    /** @type {Contents} */
    const { players, total_players } = await askLibrary("", { against: player, room, containing: asked.trim(), limit: LISTED });
    const listed = players.filter(({ hands }) => asked || hands >= FEW_HANDS).sort((a, b) => b.hands - a.hands || a.name.localeCompare(b.name));
    fill(list, listed.map(({ name, hands }) => opponent({ name, room }, `${plural(hands, "hand")} with you`)), !asked && pool);
    const others = total_players > listed.length && `Search finds the other ${count(total_players - listed.length)}.`;
    const nobody = asked ? "Nobody has such a name." : `Nobody here has ${FEW_HANDS} hands with you, so the pool is the one to plan against.`;
    fill(status, listed.length ? others : nobody);
    search.hidden = !asked && !others && document.activeElement !== search;
  });
  await find();
  return panel("Your regulars", search, list, status);
}

/** For a library without a named player. @param {Contents | null} everything */
function pools(everything) {
  const rooms = [...new Set(everything?.games.map(({ room }) => room || "none"))];
  const none = el("p", { class: "muted" }, "A plan against a real opponent needs their hands. ", el("a", { href: "start" }, "Add hands, or try samples"), ".");
  return panel("Your regulars", null, rooms.length ? el("div", { class: "opponents" }, rooms.map((room) => opponent({ room }, "Everybody there, as one opponent"))) : none);
}

/** @param {Bot[]} bots */
function characters(bots) {
  const list = el("div", { class: "opponents" });
  /** @param {string} shelf */
  const show = (shelf) => {
    const found = bots.filter(({ kind, games }) => kind === shelf && games.includes("holdem"));
    fill(list, found.length ? found.map(({ name, description }) => opponent({ bot: name }, description)) : note("The personas and clones that you save will be listed here."));
  };
  show("cast");
  return panel("Characters and saved bots", segments(SHELVES, "cast", show), list);
}
