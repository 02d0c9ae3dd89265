/** Fitting a persona to a player, and saving or seating it. */

import { action, meter, note, openDialog, portrait } from "../bench/controls.js";
import { showJob } from "../bench/jobs.js";
import { botName, saveAs, seat } from "../bench/saving.js";
import { sentence, statText } from "../bench/words.js";
import { plural, roomName, STATISTICS } from "../shared/words.js";
import { api } from "../shared/api.js";
import { download, el, fill, percent, toast } from "../shared/dom.js";
import { secretsHeader } from "../table/kept.js";

/** @typedef {{name?: string | null, room?: string | null, stakes?: string | null}} Original Without a name, the room's pool. */
/** @typedef {Record<string, number | null>} Rates */
/** @typedef {number | number[] | null} Size A share, or the 5th, 50th and 95th percentile of a size. */
/** @typedef {{label: string, count: number, real: Size, margin: number | null, clone: Size}} SizeRow */
/** @typedef {{hands: number, game: string, real: Rates, clone: Rates, margin: Rates, sizes: Record<string, SizeRow>, tell: string, trust: {level: string, reason: string}, toml: string, draft: object}} Clone */

/** @type {Record<string, string>} */
const TRUST = { high: "good", medium: "busy", low: "bad" };

/** The server fits one clone at a time, so the next waits for one that is stopping. @type {Promise<unknown>} */
let previous = Promise.resolve();

/** @param {Original} original */
export const whom = ({ name, room }) => name ?? `the pool at ${roomName(room ?? "")}`;

/**
 * Ask first for whatever is missing: the player's hands, or which of their rooms is meant.
 * @param {import("./detail.js").Profile} profile @param {HTMLElement[]} addButtons @param {(original: Original) => Promise<void>} work
 */
export async function withHands({ name, stakes, rooms }, addButtons, work) {
  if (rooms.length === 1) return work({ name, stakes, room: rooms[0] });
  const view = new CloneDialog({ name });
  if (!rooms.length) return view.ask("A clone is fitted to whole hands, and a profile keeps only counts. Add this player's hand histories first: none is counted twice.", addButtons);
  view.ask("This name has played at several rooms, and may be another person at each. Which one?", rooms.map((room) => action(roomName(room), () => work({ name, stakes, room }))));
}

/**
 * Closing the dialog stops the work.
 * @param {Original} original @param {() => Promise<void>} onRefused It may be for a clone that another page started.
 */
export async function fitClone(original, onRefused) {
  const view = new CloneDialog(original);
  const stopper = new AbortController();
  view.dialog.addEventListener("close", () => stopper.abort());
  /** @param {number} share @param {{stage: string}} progress */
  const advance = (share, { stage }) => fill(view.body, meter(share, stage), note(sentence(stage)));
  advance(0, { stage: "reading the hands" });
  const fit = async () => view.finish(await showJob(await api("/v1/library/clone", { body: original, headers: secretsHeader() }), advance, stopper.signal));
  previous = previous.then(fit).catch((error) => (view.fail(error.message), onRefused().catch(toast)));
  await previous;
}

/** @param {import("../bench/jobs.js").Job} job One that has ended. */
export function reportClone(job) {
  if (job.state !== "stopped") new CloneDialog(job.subject).finish(job);
}

class CloneDialog {
  body = el("div", { class: "stack" });
  buttons = el("div", { class: "dialog-actions" }, el("button", { class: "quiet", onclick: () => this.dialog.close() }, "Close"));

  /** @param {Original} original */
  constructor(original) {
    const name = original.name ?? `${original.room} pool`;
    this.suggested = botName(`${botName(name.split(" @ ")[0]).slice(0, 34) || "player"}_clone`);
    const head = el("div", { class: "identity" }, portrait(this.suggested, 44, true), el("h2", {}, `A clone of ${whom(original)}`));
    this.dialog = openDialog("clone", el("div", { class: "stack" }, head, this.body, this.buttons));
  }

  /** @param {string} question @param {HTMLElement[]} answers */
  ask(question, answers) {
    this.buttons.append(...answers);
    this.buttons.addEventListener("click", () => this.dialog.close());
    fill(this.body, el("p", { class: "muted" }, question));
  }

  /** @param {string} cause */
  fail(cause) {
    fill(this.body, el("p", { class: "problem" }, cause));
  }

  /** @param {{result: Clone | null, error: string | null}} job */
  finish({ result: clone, error }) {
    if (!clone) return this.fail(error ?? "The work was stopped.");
    /** @param {string} verb @param {(bot: string) => void} then */
    const keep = (verb, then) => async () => {
      const bot = await saveAs({ title: "Save the clone", verb, name: this.suggested, path: "/v1/studio/personas", body: clone.draft });
      if (bot) then(bot);
    };
    fill(this.body, trustLine(clone), comparison(clone));
    this.buttons.append(
      action("Export TOML", () => download(`${this.suggested}.toml`, clone.toml)),
      action("Edit", keep("Save and edit", (bot) => location.assign(`studio?${new URLSearchParams({ bot })}`))),
      action("Seat it", keep("Save and seat", (bot) => seat(bot, clone.game)), "primary"),
    );
  }
}

/** @param {Pick<Clone, "trust">} clone */
export function trustLine({ trust }) {
  return el("p", { class: "small" }, el("span", { class: `badge ${TRUST[trust.level]}` }, `${sentence(trust.level)} trust`), " ", trust.reason);
}

/** The clone's statistics beside the real ones. @param {Omit<Clone, "toml" | "draft">} clone */
export function comparison({ hands, real, clone, margin, sizes, tell }) {
  const rows = Object.entries(STATISTICS).map(([key, [name, meaning]]) => {
    const half = margin[key] === null ? "" : ` ± ${statText(key, margin[key]).replace("%", "")}`;
    const cells = [el("td", {}, name), el("td", {}, statText(key, real[key]), el("small", { class: "muted" }, half)), el("td", {}, statText(key, clone[key]))];
    return el("tr", { title: meaning }, cells);
  });
  const sizeRows = Object.values(sizes).filter(({ count }) => count).map((row) => {
    const cells = [el("td", {}, row.label), sizeCell(row.real, row.margin), sizeCell(row.clone, null)];
    return el("tr", { title: `From ${row.count.toLocaleString()} of the player's` }, cells);
  });
  const tables = [sideBySide(plural(hands, "hand"), rows), sizeRows.length ? sideBySide("Sizes", sizeRows) : null];
  return [el("div", { class: "compared" }, tables), note(`A size is its median, then the range of nine in ten. ${tell}`)];
}

/** @param {string} title @param {HTMLElement[]} rows */
function sideBySide(title, rows) {
  const head = el("tr", {}, [title, "The player", "The clone"].map((text) => el("th", {}, text)));
  return el("table", {}, el("thead", {}, head), el("tbody", {}, rows));
}

/** @param {Size} size @param {number | null} margin */
function sizeCell(size, margin) {
  if (size === null) return el("td", {}, "–");
  if (Array.isArray(size)) return el("td", {}, `${size[1]}`, el("small", { class: "muted range" }, ` ${size[0]}–${size[2]}`));
  return el("td", {}, percent(size), el("small", { class: "muted" }, margin === null ? "" : ` ± ${Math.round(100 * margin)}`));
}
