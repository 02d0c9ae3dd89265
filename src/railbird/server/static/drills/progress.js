/** A drill's progress: over time, and by kind of spot. */

/** @import { Drill, KindScore } from "./answers" */
import { action, confirmed, meter, note, panel, tile } from "../bench/controls.js";
import { Chart, colour, label } from "../bench/plot.js";
import { api, urlOf } from "../shared/api.js";
import { el, fill, percent } from "../shared/dom.js";
import { count, plural } from "../shared/words.js";
import { drillName, lostEach, rightShare, tableName, when } from "./words.js";

/** @param {HTMLElement} main @param {Drill} drill */
export function showProgress(main, drill) {
  const { id, recent, answers } = drill;
  const remove = async () => {
    if (!(await confirmed("Delete this drill?", "Its progress goes with it. Your hands stay. It cannot be undone.", "Delete"))) return;
    await api(`/v1/drills/${id}`, { method: "DELETE" });
    location.replace(urlOf("/drills"));
  };
  const buttons = [el("a", { class: "button primary", href: `drills?drill=${id}` }, "Practise"), el("a", { class: "button", href: "drills" }, "All drills"), action("Delete", remove, "quiet")];
  const tiles = [
    tile("Spots", count(answers)),
    tile("Right", rightShare(drill), answers > recent.answers ? `last ${recent.answers}: ${rightShare(recent)}` : ""),
    tile("Lost a spot", lostEach(drill), answers > recent.answers ? `last ${recent.answers}: ${lostEach(recent)}` : ""),
  ];
  fill(
    main,
    el("header", { class: "masthead" }, el("div", {}, el("h1", {}, drillName(drill)), el("p", { class: "muted" }, tableName(drill))), el("div", { class: "row" }, buttons)),
    panel("Over time", null, el("div", { class: "tiles totals" }, tiles), overTime(drill)),
    panel("By kind", null, el("div", { class: "kinds" }, drill.kinds.map(kindOf)), note("The dots are your latest answers. A kind that you miss is dealt more often.")),
  );
}

/** @param {Drill} drill */
function overTime({ history }) {
  if (!history.length) return note("Answer a few spots, and they are drawn here.");
  const x = history.map(({ first, answers }) => first + (answers - 1) / 2);
  const text = history.map((run) => label(`Spots ${run.first} to ${run.first + run.answers - 1}, ${when(run.time)}`));
  const lost = { type: "bar", x, y: history.map((run) => run.cost_bb), width: history.map((run) => 0.8 * run.answers), marker: { color: `${colour("red")}b0` } };
  const right = { x, y: history.map((run) => run.right / run.answers), yaxis: "y2", mode: "lines+markers", line: { color: colour("green") }, cliponaxis: false };
  const traces = [
    { ...lost, name: "Lost a spot", hovertext: text, hovertemplate: "%{hovertext}<br>%{y:.2f} bb lost a spot<extra></extra>" },
    { ...right, name: "Right", hovertext: text, hovertemplate: "%{hovertext}<br>%{y:.0%} right<extra></extra>" },
  ];
  const yaxis2 = { overlaying: "y", side: "right", range: [0, 1.04], tickformat: ".0%", tickmode: "linear", dtick: 0.25, showgrid: false, zeroline: false, fixedrange: true, automargin: true };
  const legend = { orientation: "h", x: 0, y: 1.02, yanchor: "bottom" };
  const layout = { xaxis: { title: "Spots answered" }, yaxis: { title: "Big blinds", rangemode: "tozero" }, yaxis2, showlegend: true, legend };
  return new Chart("Big blinds lost a spot, and the share of right answers, over time", 280).draw(traces, layout).node;
}

/** @param {KindScore} kind */
function kindOf(kind) {
  const { title, answers, right, latest, share, dry } = kind;
  const score = answers ? `${rightShare(kind)} of ${plural(answers, "spot")} right · ${lostEach(kind)} lost a spot` : "Not dealt yet";
  const dots = latest.map((isRight) => el("i", { class: isRight ? "right" : "missed" }));
  return el(
    "div",
    { class: "kind" },
    el("b", {}, title),
    el("span", { class: "dots", role: "img", "aria-label": `${latest.filter(Boolean).length} of the last ${latest.length} right` }, dots),
    meter(answers ? right / answers : 0, "Right"),
    el("span", { class: "note" }, score),
    dry ? el("span", { class: "badge busy" }, "Too rare here to deal") : el("span", { class: "note" }, `${percent(share)} of the next`),
  );
}
