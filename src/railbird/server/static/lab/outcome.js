/** Where a sweep stands, in words and tables. */

import { meter, note } from "../bench/controls.js";
import { estimate, settingText } from "../bench/words.js";
import { count } from "../shared/words.js";
import { el, percent } from "../shared/dom.js";

/** @typedef {import("./view.js").Sweep} Sweep */

const STAGES = { search: "Search", playoff: "Playoff", confirmation: "Confirmation" };
/** @type {Record<string, string[]>} */
const STATES = { running: ["Running", "busy"], stopped: ["Stopped", ""], failed: ["Failed", "bad"], unreadable: ["Unreadable", "bad"], unknown: ["No answer", "bad"] };
/** @type {Record<string, string[]>} */
const VERDICTS = { a: ["Confirmed", "good"], undecided: ["Not confirmed", ""], b: ["Worse", "bad"] };

/** @param {{state: string, verdict: string | null}} sweep */
export function stateBadge({ state, verdict }) {
  const [text, kind] = STATES[state] ?? VERDICTS[verdict ?? "undecided"];
  return el("span", { class: `badge ${kind}` }, text);
}

/** @param {Sweep} sweep */
function leader(sweep) {
  return sweep.trials.filter(({ state }) => state === "complete").sort((a, b) => (b.gain ?? 0) - (a.gain ?? 0))[0];
}

/** The stages while it runs, and then the verdict. With more trials, the last verdict stands above the stages. @param {Sweep} sweep */
export function standing(sweep) {
  const result = sweep.confirmation ? verdict(sweep, sweep.confirmation) : bestSoFar(sweep);
  return sweep.stage === "done" ? result : [...result, stages(sweep)];
}

/** @param {Sweep} sweep */
function stages(sweep) {
  const now = Object.keys(STAGES).indexOf(sweep.stage);
  // Trials finish in batches, so the hands played fill the gaps, unless an earlier confirmation is among them.
  const searched = Math.min(1, Math.max(sweep.trials_done / sweep.trials_planned, sweep.confirmation ? 0 : sweep.hands_played / sweep.search_hands));
  const steps = Object.values(STAGES).map((name, at) => {
    const share = at === 0 ? searched : Number(at < now);
    const text = at === 0 ? `${name}: ${sweep.trials_done} of ${sweep.trials_planned} trials` : name;
    return el("div", { class: at === now && `now ${sweep.state}` }, meter(share, name), text);
  });
  return el("div", { class: "stages" }, steps);
}

/** @param {Sweep} sweep */
function bestSoFar(sweep) {
  const best = leader(sweep);
  return [
    el("h3", {}, "Best so far"),
    el("p", { class: "figure" }, best?.number ? [estimate(best.gain ?? 0, best.ci95), el("small", {}, ` ${sweep.unit}`)] : sweep.trials_done ? "The start" : "No trial yet"),
    note(`${count(sweep.hands_played)} ${sweep.plays} played. The best trial flatters: only the confirmation counts.`),
  ];
}

/** @param {Sweep} sweep @param {import("./view.js").Confirmation} result */
function verdict(sweep, { ci95, rate_a, rate_b }) {
  const gain = sweep.gain ?? 0;
  const tone = VERDICTS[sweep.verdict ?? "undecided"][1];
  const reach = 1.15 * (Math.abs(gain) + (ci95 ?? 0)) || 1;
  /** @param {number} value */
  const at = (value) => 0.5 + value / reach / 2;
  const style = { "--from": at(gain - (ci95 ?? 0)), "--to": at(gain + (ci95 ?? 0)), "--at": at(gain) };
  return [
    el("h3", {}, "The winner against the start"),
    el("p", { class: `figure ${tone}` }, estimate(gain, ci95), el("small", {}, ` ${sweep.unit}`)),
    el("div", { class: `interval ${tone}`, style, "aria-hidden": "true" }, el("i"), el("b"), el("small", {}, "worse"), el("small", {}, "better")),
    el("p", { class: "small", id: "conclusion" }, sweep.conclusion),
    note(`The winner makes ${estimate(rate_a.mean, rate_a.ci95)}, and the start ${estimate(rate_b.mean, rate_b.ci95)}.`),
  ];
}

/** @param {Sweep} sweep */
export function valuesTable(sweep) {
  const best = sweep.winner ?? leader(sweep)?.values;
  const names = Object.keys(sweep.start).sort((a, b) => (sweep.importance[b] ?? 0) - (sweep.importance[a] ?? 0));
  const rows = names.map((name) => {
    const share = sweep.importance[name];
    const weight = share === undefined ? "–" : el("div", { class: "weight" }, meter(share, "Importance"), percent(share));
    return [el("code", {}, name), settingText(sweep.start[name]), el("b", {}, best ? settingText(best[name]) : "–"), weight];
  });
  return table(["Parameter", "Start", sweep.winner ? "Winner" : "Leader", "Importance"], rows);
}

/** Best first, then those that were stopped early. @param {Sweep} sweep @param {number} most */
export function trialsTable(sweep, most) {
  const names = Object.keys(sweep.start);
  const ranked = sweep.trials.toSorted((a, b) => Number(b.state === "complete") - Number(a.state === "complete") || (b.gain ?? -Infinity) - (a.gain ?? -Infinity));
  const rows = ranked.slice(0, most).map(({ number, state, gain, ci95, values }) => [
    [String(number || "Start"), state !== "complete" && el("span", { class: "badge" }, state === "pruned" ? "stopped early" : state)],
    gain === null ? "–" : estimate(gain, ci95),
    ...names.map((name) => settingText(values[name])),
  ]);
  return table(["Trial", `Gain, ${sweep.unit}`, ...names], rows);
}

/** @param {string[]} headings @param {any[][]} rows */
function table(headings, rows) {
  const head = el("thead", {}, el("tr", {}, headings.map((text) => el("th", {}, text))));
  return el("table", {}, head, el("tbody", {}, rows.map((cells) => el("tr", {}, cells.map((cell) => el("td", {}, cell))))));
}
