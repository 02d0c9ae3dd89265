/** The costliest decisions, each with what every option was worth. */

/** @import { Decision, Review } from "./answers" */
import { sentence } from "../bench/words.js";
import { queryOf } from "../library/api.js";
import { cards } from "../shared/cards.js";
import { el } from "../shared/dom.js";
import { optionList } from "./options.js";
import { replayLink } from "./replay.js";
import { choices, faultBadge, inBigBlinds } from "./words.js";

/** @param {Review} review */
export function decisionsPanel({ costliest }) {
  const rows = costliest.length ? el("div", { class: "panel decisions" }, costliest.map(row)) : el("p", { class: "panel muted" }, "No decision here clearly lost anything.");
  return el("section", { class: "stack" }, el("h2", {}, "The costliest decisions"), rows);
}

/** @param {Decision} decision @param {number} place */
function row(decision, place) {
  const { line, position, street, hole, board, story, pot_bb, cost_bb, error, can_solve } = decision;
  const { played, best } = choices(decision);
  const summary = el(
    "summary",
    {},
    el("span", { class: "dealt" }, cards(hole), cards(board)),
    el("span", { class: "choice" }, el("span", {}, el("b", {}, played), el("span", { class: "muted" }, " · better: "), best), el("small", { class: "muted" }, `${sentence(street)} · ${position} · pot ${inBigBlinds(pot_bb)}`)),
    el("b", { class: "bad" }, `−${inBigBlinds(cost_bb)}`),
  );
  const solve = can_solve && el("a", { class: "button", target: "_blank", href: `solver?${queryOf({ library: line, street })}` }, `Solve the ${street}`);
  const ways = el("div", { class: "row" }, replayLink(decision, { class: "button" }, "Replay"), solve, faultBadge(error));
  return el("details", { class: "decision", open: !place }, summary, el("div", { class: "stack" }, el("p", { class: "story" }, story), optionList(decision), ways));
}
