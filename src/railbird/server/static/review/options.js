/** What each option of a decision was worth, and why. */

/** @import { Decision, Option } from "./answers" */
import { note } from "../bench/controls.js";
import { sentence, signed } from "../bench/words.js";
import { el } from "../shared/dom.js";
import { motive } from "../shared/words.js";
import { inBigBlinds } from "./words.js";

const METHODS = { solver: "the solver", charts: "the solved charts", sampled: "playing the hand out many times" };

/** @param {Decision} decision */
export function optionList({ options, method, cost_bb, ci95, reason }) {
  const ranked = options.toSorted((a, b) => b.value_bb - a.value_bb);
  return el("div", { class: "options" }, ranked.length ? el("ul", {}, ranked.map(item)) : el("p", {}, reason), note(`The play cost ${inBigBlinds(cost_bb, ci95)}. The values are from ${METHODS[method]}.`));
}

/** @param {Option} option */
function item({ label, value_bb, sound_bb, reason, is_played, is_best }) {
  const marks = [is_best && el("span", { class: "badge good" }, "Best"), is_played && el("span", { class: "badge bad" }, "Played")];
  const differs = sound_bb !== null && signed(sound_bb, 2) !== signed(value_bb, 2);
  const worth = el("span", { class: "worth" }, `${signed(value_bb, 2)}\u00a0bb`, differs && el("small", { class: "muted" }, `${signed(sound_bb, 2)} against sound play`));
  return el("li", {}, el("span", { class: "row" }, el("b", {}, label), marks), worth, reason && el("small", { class: "muted why" }, sentence(motive(reason))));
}
