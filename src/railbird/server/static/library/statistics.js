/** Statistics by street, seat and stakes, beside the pool's. Each leads to its hands. */

/** @import { Counted, Report, Sections } from "./answers" */
/** @import { Query } from "./api.js" */
import { note, panel, segments } from "../bench/controls.js";
import { statText } from "../bench/words.js";
import { FEW_CHANCES, intervalOf, rateOf } from "../profiles/counts.js";
import { el } from "../shared/dom.js";
import { count, plural, roomName } from "../shared/words.js";
import { conditions, go, here, link } from "./address.js";
import { askLibrary } from "./api.js";
import { roomKey, stakesName } from "./words.js";

const SPLITS = { street: "By street", seat: "By seat", stakes: "By stakes" };

export async function statisticsView() {
  /** @type {{reports: Report[], sections: Sections}} */
  const { reports, sections } = await askLibrary("/report", conditions());
  const { split = "street" } = here();
  return () => {
    if (!reports.length) return [el("div", { class: "panel empty" }, "No hand matches these filters.")];
    const [report] = reports;
    const rooms = reports.map(({ name, room, hands }, at) => {
      const label = [name, roomName(room)].filter(Boolean).join(" · ");
      return link({ player: name, room: roomKey(room) }, { class: "button", "aria-current": !at && "true" }, label, el("small", { class: "muted" }, count(hands)));
    });
    const sample = report.pool ? `${plural(report.hands, "hand")}, beside ${plural(report.pool.hands, "seat")} of the others at these stakes` : `${plural(report.hands, "seat")}, without Hero's`;
    const marks = report.pool ? " ▲ and ▼ differ from the pool by more than chance." : "";
    const key = note(`${sample}. Italics rest on fewer than ${FEW_CHANCES} chances.${marks} A rate leads to its hands, and its counts to every chance.`);
    const panels = Object.entries(sections).map(([street, labels]) => panel(street, null, split === "seat" || split === "stakes" ? splitTable(report, labels, split) : wholeTable(report, labels)));
    return [
      reports.length > 1 && el("nav", { class: "row accounts", "aria-label": "Rooms" }, rooms),
      el("div", { class: "above" }, segments(SPLITS, split, (split) => go({ split })), key),
      el("div", { class: `streets by-${split in SPLITS ? split : "street"}` }, panels),
    ];
  };
}

/** The conditions that keep a link within a report. @param {Report} report */
const within = ({ name, room }) => ({ player: name, room: roomKey(room), ...(name === null && { hero: "false" }) });

/** @param {Report} report @param {Record<string, string>} labels */
function wholeTable(report, labels) {
  const { pool } = report;
  const rows = Object.entries(labels).map(([key, label]) => {
    const theirs = pool && el("td", { class: "usual" }, figure(key, pool.stats[key]));
    return el("tr", { "data-statistic": key }, el("th", { scope: "row" }, label), el("td", {}, ownFigure(key, report, within(report))), theirs);
  });
  return table(pool ? ["", "Player", "Pool"] : ["", "Pool"], rows);
}

/** @param {Report} report @param {Record<string, string>} labels @param {"seat" | "stakes"} split */
function splitTable(report, labels, split) {
  const bySeat = report.by_seat.map((counted) => ({ label: counted.seat, changes: { seat: counted.seat }, counted }));
  const byStakes = report.by_stakes.map((counted) => ({ label: stakesName(counted.stakes), changes: { stakes: counted.stakes }, counted }));
  const columns = [{ label: "All", changes: {}, counted: report }, ...(split === "seat" ? bySeat : byStakes)];
  const rows = Object.entries(labels).map(([key, label]) => {
    const cells = columns.map(({ changes, counted }) => {
      const pair = counted.pool?.stats[key];
      const theirs = pair && pair[1] > 0 && el("small", { class: `usual ${thinness(pair)}`, title: `The pool: ${counts(key, pair)}` }, `pool ${statText(key, rateOf(pair))}`);
      return el("td", {}, ownFigure(key, counted, { ...within(report), ...changes }), theirs);
    });
    return el("tr", { "data-statistic": key }, el("th", { scope: "row" }, label), cells);
  });
  return table(["", ...columns.map(({ label }) => label)], rows);
}

/** @param {string[]} headings @param {HTMLElement[]} rows */
function table(headings, rows) {
  return el("div", { class: "scroll" }, el("table", {}, el("thead", {}, el("tr", {}, headings.map((text) => el("th", {}, text)))), el("tbody", {}, rows)));
}

/** @param {string} key @param {[number, number]} pair */
const counts = (key, [hits, chances]) => `${count(hits)}${key === "af" ? " to " : "/"}${count(chances)}`;

/** @param {[number, number]} pair */
const thinness = ([, chances]) => (chances < FEW_CHANCES ? "thin" : "");

/** @param {string} key @param {[number, number]} pair */
function figure(key, pair) {
  return el("span", { class: `rate ${thinness(pair)}` }, el("b", {}, statText(key, rateOf(pair))), el("small", {}, pair.some(Boolean) && counts(key, pair)));
}

/** @param {string} key @param {Counted} counted @param {Query} changes */
function ownFigure(key, { stats, pool }, changes) {
  const pair = stats[key];
  const [ends, theirs] = [intervalOf(key, pair), pool && intervalOf(key, pool.stats[key])];
  if (!ends) return figure(key, pair);
  const side = thinness(pair) || !theirs ? "" : ends[0] > theirs[1] ? "over" : ends[1] < theirs[0] ? "below" : "";
  const title = `95% interval: ${ends.map((end) => statText(key, end)).join(" to ")}`;
  // The counts were taken under the present conditions, so the hands must meet those too.
  const also = (/** @type {string} */ condition) => ({ ...changes, view: "hands", [condition]: [...new Set([here()[condition], key])].filter(Boolean).join(",") });
  const rate = link(also(pair[0] ? "did" : "could"), { title }, el("b", { class: side }, statText(key, rateOf(pair))));
  return el("span", { class: `rate ${thinness(pair)}` }, rate, link(also("could"), { title: key === "af" ? "The calls" : "Every chance" }, el("small", {}, counts(key, pair))));
}
