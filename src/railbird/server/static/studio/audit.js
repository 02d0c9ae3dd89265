/** The plays of a measured persona that would make a poker player groan. */

import { action, note, openDialog } from "../bench/controls.js";
import { cards } from "../shared/cards.js";
import { el } from "../shared/dom.js";
import { count, plural } from "../shared/words.js";
import { sentence } from "../bench/words.js";

/** @typedef {{position: string, hole: string, story: string[], reason: string}} Example */
/** @typedef {{description: string, count: number, per_100: number, examples: Example[]}} Kind */
/** @typedef {{hands: number, count: number, per_100: number, kinds: Kind[]}} Audit */

/** One line, with a button for the rest. @param {Audit} audit */
export function auditLine(audit) {
  const plays = el("b", {}, audit.count ? plural(audit.count, "play") : "No play");
  return [plays, " in those hands would make a poker player groan. ", action("See the audit", () => show(audit), "link")];
}

/** @param {Audit} audit */
function show(audit) {
  const kinds = [...audit.kinds].sort((a, b) => b.count - a.count);
  const close = el("form", { method: "dialog", class: "dialog-actions" }, el("button", {}, "Close"));
  const about = note(`Times in ${count(audit.hands)} hands, and per 100. Amounts are in big blinds; the last action of a hand is the one in question.`);
  openDialog("broad audit", el("div", { class: "stack" }, el("h2", { tabindex: "-1", autofocus: true }, "Plays that make a player groan"), about, el("div", {}, kinds.map(row)), close));
}

/** @param {Kind} kind @param {number} place */
function row(kind, place) {
  const line = [el("span", {}, kind.description), el("b", {}, count(kind.count)), el("span", { class: "muted" }, kind.per_100.toFixed(2))];
  if (!kind.count) return el("div", { class: "groan muted" }, line);
  return el("details", { open: !place }, el("summary", { class: "groan" }, line), kind.examples.map(example));
}

/** @param {Example} hand */
function example({ position, hole, story, reason }) {
  const streets = story.map((street) => el("p", {}, street));
  return el("div", { class: "groan-hand" }, el("div", {}, cards(hole), el("b", {}, position)), el("div", {}, streets, reason && note(`${sentence(reason)}.`)));
}
