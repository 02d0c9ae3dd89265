/** The habits that cost most, and the way from each to a drill. */

/** @import { Leak, Review, Split } from "./answers" */
import { action } from "../bench/controls.js";
import { sentence, signed } from "../bench/words.js";
import { POTS } from "../library/words.js";
import { cards } from "../shared/cards.js";
import { el } from "../shared/dom.js";
import { count, plural } from "../shared/words.js";
import { drillLeaks } from "./drilling.js";
import { replayLink } from "./replay.js";
import { faultBadge, inBigBlinds } from "./words.js";

const LARGEST = 3;
const LISTED = 12;
const EXAMPLES = 3;
const SPLITS = { seat: "By seat", pot: "By kind of pot", size: "By size" };

/** A rate from the few hands that were shown would say nothing of the rest. @param {Review} review */
export const isMostlyUnseen = ({ known_hands, hands }) => known_hands < hands / 2;

/** Only the turn and river are solved with sizes to choose from. @param {Leak} leak */
const canBeDrilled = ({ spot, played }) => !played.includes(" ") || /^(turn|river)/.test(spot);

/** @param {Review} review */
export function leaksPanel(review) {
  const leaks = review.leaks.filter((leak) => leak.is_clear);
  if (!leaks.length) {
    const why = `No habit stands out from chance in ${plural(review.known_hands, "hand")}. A leak takes some hundreds of hands to show.`;
    return el("section", { class: "panel stack" }, el("h2", {}, "No clear leak"), el("p", { class: "muted" }, why));
  }
  const [largest, rest] = [leaks.slice(0, LARGEST), leaks.slice(LARGEST, LISTED)];
  const many = ["", "", "two", "three"][largest.length];
  const drilled = largest.filter(canBeDrilled);
  const all = drilled.length > 1 && action(`Drill ${drilled.length > 2 ? "all three" : largest.length > 2 ? "two of them" : "both"}`, () => drillLeaks(review, drilled), "primary");
  const head = el("header", { class: "row spread" }, el("h2", {}, many ? `The ${many} largest leaks` : "The one clear leak"), all);
  const more = rest.length > 0 && el("details", { class: "smaller" }, el("summary", {}, rest.length > 1 ? `The next ${rest.length} leaks` : "One more leak"), el("div", { class: "stack" }, rest.map((leak, at) => card(review, leak, LARGEST + at))));
  return el("section", { class: "stack" }, head, largest.map((leak, at) => card(review, leak, at)), more);
}

/** @param {Review} review @param {Leak} leak @param {number} place From 0. */
function card(review, leak, place) {
  const often = `${count(leak.times)} of ${plural(leak.chances, "chance")}, ${inBigBlinds(leak.cost_bb, leak.ci95)} in all`;
  const words = el("div", { class: "what" }, el("b", {}, sentence(leak.title)), leak.where && el("p", { class: "muted" }, sentence(leak.where)), el("p", { class: "row small" }, faultBadge(leak.error), el("span", { class: "muted" }, often)));
  const [amount, unit] = isMostlyUnseen(review) ? [leak.cost_bb, "bb"] : [leak.bb_per_100, "bb/100"];
  const cost = el("div", { class: "cost" }, el("b", {}, signed(-amount, amount < 1 ? 2 : 1)), el("small", {}, unit));
  const splits = Object.entries(SPLITS).map(([by, title]) => split(title, leak.splits[/** @type {keyof typeof SPLITS} */ (by)], leak.cost_bb));
  const examples = leak.examples.slice(0, EXAMPLES).map((decision) => replayLink(decision, { class: "button example", title: decision.story }, cards(decision.hole), cards(decision.board), el("span", { class: "bad" }, `−${inBigBlinds(decision.cost_bb)}`)));
  const detail = el("div", { class: "where" }, splits, examples.length > 0 && el("div", { class: "examples" }, el("h3", {}, "Its costliest"), examples));
  const head = el("header", {}, el("span", { class: "rank" }, place + 1), words, cost, canBeDrilled(leak) && action("Drill it", () => drillLeaks(review, [leak])));
  // On a phone the three largest should fit the screen together.
  return el("article", { class: "panel leak" }, head, el("details", { open: !place && innerWidth > 760 }, el("summary", {}, "Where it happens, and examples"), detail));
}

/** @param {string} title @param {Split[]} parts @param {number} total */
function split(title, parts, total) {
  const rows = parts.filter(({ name, times }) => times && name !== "none").map(({ name, times, chances, cost_bb }) => {
    const style = { "--share": Math.max(0, cost_bb) / (total || 1) };
    return el("li", { style }, el("span", {}, POTS[name] ?? sentence(name)), el("small", { class: "muted" }, `${count(times)} of ${count(chances)}`), el("span", {}, inBigBlinds(cost_bb)));
  });
  return rows.length > 0 && el("div", { class: "split" }, el("h3", {}, title), el("ul", {}, rows));
}
