/** One player: statistics with their intervals, the hands they play and show, and the bots' reads. */

import { note, panel, portrait, tile } from "../bench/controls.js";
import { Chart, colour } from "../bench/plot.js";
import { estimate, sentence, signed, statText } from "../bench/words.js";
import { count, plural, STATISTICS } from "../shared/words.js";
import { el, percent } from "../shared/dom.js";
import { CLASS_NAMES, RangeGrid } from "../shared/grid.js";
import { intervalOf, rateOf, stakesText } from "./counts.js";

/** @typedef {import("./counts.js").Counts} Counts */
/** @typedef {{reads: number, bits_gained: number, bits_ci95: number | null, in_range_rate: number, mean_percentile_error: number, bias: number}} Accuracy */
/** @typedef {import("./counts.js").Player & {game: string, can_clone: boolean, rooms: string[], accuracy: Accuracy, showdowns: Record<string, number>, range?: number[], histogram?: number[]}} Profile */

/** @type {Record<string, string>} */
const TIERS = {
  defaults: "Too few hands: the bots go by their defaults",
  table: "Too few hands: the bots go by the table",
  blend: "The bots blend these hands with the table's",
  player: "The bots go by this player's own hands",
};
/** Where a statistic's scale ends, if not at 100%. @type {Record<string, number>} */
const SCALES = { af: 6, three_bet: 0.3 };

export class Detail {
  /** @param {Profile} profile @param {Counts} pool Everyone at these stakes. @param {HTMLElement[]} buttons */
  constructor(profile, pool, buttons) {
    this.histogram = new Chart("Hands shown down, by their strength before the flop", 170);
    const key = el("span", { class: "note key" }, el("i", { class: "own" }), "95% interval", el("i", { class: "pool" }), "Everyone at these stakes");
    const rows = Object.keys(STATISTICS).map((name) => statistic(name, profile.stats[name], pool[name]));
    const pairs = el("div", { class: "pairs" }, likelyRange(profile), shownDown(profile), this.#strengths(profile), reads(profile.accuracy));
    this.node = el("article", { class: "stack detail" }, heading(profile, buttons), panel("Statistics", key, el("div", { class: "statistics" }, rows)), pairs);
  }

  /** @param {Profile} profile */
  #strengths({ histogram }) {
    if (!histogram?.some(Boolean)) return null;
    const step = 100 / histogram.length;
    const bars = {
      ...{ type: "bar", x: histogram.map((_, at) => step * (at + 0.5)), y: histogram, marker: { color: colour("blue") } },
      customdata: histogram.map((_, at) => `${step * at}–${step * (at + 1)}%`),
      hovertemplate: "Top %{customdata}: shown %{y} times<extra></extra>",
    };
    const xaxis = { title: "Best starting hands to worst", range: [0, 100], ticksuffix: "%", dtick: 20, showgrid: false, zeroline: false };
    this.histogram.draw([bars], { bargap: 0.12, xaxis, yaxis: Math.max(...histogram) < 6 ? { dtick: 1 } : {} });
    return panel("Showdown histogram", null, this.histogram.node);
  }
}

/** @param {Profile} profile @param {HTMLElement[]} buttons */
function heading({ name, type, stakes, hands, tier }, buttons) {
  const reached = Object.keys(TIERS).indexOf(tier);
  const steps = el("span", { class: "tier" }, Object.keys(TIERS).map((_, at) => el("i", { class: at <= reached && "on" })));
  const title = el("div", { class: "row" }, el("h2", {}, name), type !== "unknown" && el("span", { class: "badge busy" }, sentence(type)));
  const words = [title, el("p", { class: "muted small" }, `${plural(hands, "hand")} · ${stakesText(stakes)}`), note(steps, `Tier: ${tier}. ${TIERS[tier]}.`)];
  const identity = el("div", { class: "identity" }, portrait(name, 56, false), el("div", {}, words));
  return el("header", { class: "panel masthead" }, identity, el("div", { class: "row" }, buttons));
}

/** @param {string} key @param {[number, number]} pair @param {[number, number] | undefined} everyone */
function statistic(key, pair, everyone) {
  const [name, meaning] = STATISTICS[key];
  const [rate, ends, usual] = [rateOf(pair), intervalOf(key, pair), everyone ? rateOf(everyone) : null];
  /** @param {number} value */
  const place = (value) => Math.min(1, value / (SCALES[key] ?? 1));
  const marks = [
    ends && el("i", { class: "own", style: { "--from": place(ends[0]), "--to": place(ends[1]) } }),
    usual !== null && el("i", { class: "pool", style: { "--at": place(usual) } }),
    rate !== null && el("i", { class: "dot", style: { "--at": place(rate) } }),
  ];
  const sample = key === "af" ? `${count(pair[0])} to ${count(pair[1])}` : `${count(pair[0])} of ${count(pair[1])}`;
  const title = `${meaning}. ${ends ? `From ${statText(key, ends[0])} to ${statText(key, ends[1])}; everyone: ${statText(key, usual)}.` : ""}`;
  const line = el("div", {}, el("span", {}, name), el("small", {}, sample), el("b", {}, statText(key, rate)));
  return el("div", { class: "statistic", "data-statistic": key, title }, line, el("div", { class: "scale" }, marks));
}

/** @param {Profile} profile */
function likelyRange({ range }) {
  if (!range) return null;
  const grid = new RangeGrid("The hands that this player is likely to play").show(range);
  return panel("Likely range", null, grid.node, note("What the bots expect when this player is first in, from the cutoff of six seats."));
}

/** @param {Profile} profile */
function shownDown({ range, showdowns }) {
  if (!range) return null;
  const times = CLASS_NAMES.map((name) => showdowns[name] ?? 0);
  // By holding, since an offsuit hand is dealt three times as often as a suited one.
  const rates = CLASS_NAMES.map((name, at) => times[at] / (name[2] === "s" ? 4 : name[2] === "o" ? 12 : 6));
  const most = Math.max(...rates);
  const options = { colors: rates.map(() => "var(--blue)"), titles: times.map((seen, at) => `${CLASS_NAMES[at]}: shown ${plural(seen, "time")}`) };
  const grid = new RangeGrid("The hands that this player has shown down").show(rates.map((rate) => rate && 0.15 + (0.85 * rate) / most), options);
  const total = times.reduce((sum, seen) => sum + seen);
  const words = total ? "Showdowns lean to the strong hands, so the whole range is wider." : "This player has shown no hand down yet.";
  return panel("Shown down", el("span", { class: "badge" }, plural(total, "hand")), grid.node, note(words));
}

/** @param {Accuracy} accuracy */
function reads({ reads, bits_gained, bits_ci95, in_range_rate, mean_percentile_error, bias }) {
  const title = "How good the reads were";
  if (!reads) return panel(title, null, note("A read is checked when this player shows a two-card hand down, at the table or in an upload."));
  const tiles = [
    tile("Bits gained", estimate(bits_gained, bits_ci95, 2), "over a blind guess"),
    tile("In range", percent(in_range_rate), "90% is well calibrated"),
    tile("Strength error", (100 * mean_percentile_error).toFixed(1), "percentile points"),
    tile("Bias", signed(100 * bias), bias > 0 ? "read too tight" : "read too loose"),
  ];
  return panel(title, el("span", { class: "badge" }, plural(reads, "showdown")), el("div", { class: "tiles two" }, tiles));
}
