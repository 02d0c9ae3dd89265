/** A sweep's charts. Every gain is over the starting config. */

import { colour, label } from "../bench/plot.js";

/** @typedef {import("../bench/plot.js").Chart} Chart */
/** @typedef {import("./view.js").Sweep} Sweep */
/** @typedef {import("./view.js").Trial} Trial */
/** @typedef {import("../bench/words.js").Setting} Setting */
/** @typedef {{x: Setting[], y: Setting[], gain: number[][], ci95: number[][]}} HeatMap */

/** @param {Setting} value */
const place = (value) => (typeof value === "number" ? value : label(value));

/** @param {Sweep} sweep */
const played = (sweep) => sweep.trials.filter((trial) => trial.gain !== null);

/** @param {Sweep} sweep @param {string} name */
const axisOf = (sweep, name) => ({ zeroline: false, type: sweep.curves[name].numeric ? "linear" : "category" });

/** Whether a value is in the upper half of its axis. @param {Setting} value @param {Setting[]} axis */
function isHigh(value, axis) {
  const middle = axis.length >> 1;
  return typeof value === "number" ? value >= Number(axis[middle]) : axis.indexOf(value) >= middle;
}

/** The trials as dots. @param {Trial[]} trials @param {(trial: Trial) => Setting} x @param {boolean} bars */
function dots(trials, x, bars) {
  return Object.entries({ pruned: colour("muted"), complete: colour("blue") }).map(([state, color]) => {
    const picked = trials.filter((trial) => trial.state === state);
    return {
      ...{ mode: "markers", x: picked.map((trial) => place(x(trial))), y: picked.map(({ gain }) => gain) },
      text: picked.map(({ number }) => (number ? `Trial ${number}` : "The start")),
      marker: { color, size: bars ? 7 : 5.5, symbol: state === "pruned" ? "circle-open" : "circle", opacity: bars ? 1 : 0.75 },
      error_y: { visible: bars, array: picked.map(({ ci95 }) => ci95 ?? 0), color: `${color}55`, thickness: 1.5, width: 0 },
      hovertemplate: "%{text}: %{y:+.1f}<extra></extra>",
    };
  });
}

/** @param {Chart} chart @param {Sweep} sweep */
export function drawProgress(chart, sweep) {
  const trials = played(sweep);
  let most = 0;
  const y = trials.map(({ state, gain }) => (most = Math.max(most, state === "complete" ? (gain ?? 0) : 0)));
  const best = { mode: "lines", x: trials.map(({ number }) => number), y, line: { shape: "hv", color: colour("brass"), width: 2 }, hoverinfo: "skip" };
  const xaxis = { title: "Trial", range: [-0.6, sweep.trials_planned + 0.6], showgrid: false, zeroline: false, ...(sweep.trials_planned < 9 && { dtick: 1 }) };
  chart.draw([best, ...dots(trials, ({ number }) => number, true)], { xaxis, yaxis: { title: `Gain, ${sweep.unit}` } });
}

/** @param {Chart} chart @param {Sweep} sweep @param {string} name */
export function drawCurve(chart, sweep, name) {
  const { numeric, values, gain, ci95 } = sweep.curves[name];
  const [x, color] = [values.map(place), colour("brass")];
  const fit = { x, y: gain, customdata: ci95, hovertemplate: "%{x}: %{y:+.1f} ± %{customdata:.1f}<extra></extra>" };
  /** @param {number} side */
  const edge = (side) => ({ x, y: gain.map((mean, at) => mean + side * ci95[at]), mode: "lines", line: { width: 0 }, hoverinfo: "skip" });
  const fitted = numeric
    ? [edge(-1), { ...edge(1), fill: "tonexty", fillcolor: `${color}26` }, { ...fit, mode: "lines", line: { color, width: 2.5 } }]
    : [{ ...fit, mode: "markers", marker: { color, size: 12, symbol: "diamond" }, error_y: { array: ci95, color, width: 8 } }];
  const marks = [{ at: sweep.start[name], color: colour("text"), dash: "dot" }, { at: sweep.winner?.[name], color: colour("green"), dash: "solid" }];
  const shapes = marks.flatMap(({ at, ...line }) =>
    at === undefined ? [] : { type: "line", x0: place(at), x1: place(at), y0: 0, y1: 1, yref: "paper", line: { ...line, width: 1.2 }, opacity: 0.7 },
  );
  const traces = [...fitted, ...dots(played(sweep), ({ values }) => values[name], false)];
  chart.draw(traces, { shapes, xaxis: { ...axisOf(sweep, name), showgrid: false }, yaxis: { title: `Gain, ${sweep.unit}` } });
}

/** @param {Chart} chart @param {Sweep} sweep @param {HeatMap} map @param {string[]} names Across, then up. @param {"gain" | "ci95"} shown */
export function drawHeatMap(chart, sweep, map, [x, y], shown) {
  const isSmooth = sweep.curves[x].numeric && sweep.curves[y].numeric;
  // Contours take their colours from their own first and last level, whatever `zmid` says.
  const reach = Math.max(...map.gain.flat().map(Math.abs)) || 1;
  const scale =
    shown === "gain"
      ? { zmin: -reach, zmax: reach, colorscale: [[0, "#c9564b"], [0.5, "#212b28"], [1, "#4fc28d"]] }
      : { colorscale: [[0, "#18211f"], [1, "#8d7fd6"]] };
  const heat = {
    ...{ type: isSmooth ? "contour" : "heatmap", x: map.x.map(place), y: map.y.map(place), z: map[shown], ...scale },
    ...{ ncontours: 18, line: { width: 0.5, color: "#0d121166" } },
    text: map.gain.map((row, r) => row.map((gain, c) => `${gain.toFixed(1)} ± ${map.ci95[r][c].toFixed(1)}`)),
    hovertemplate: `${label(x)} %{x}, ${label(y)} %{y}<br>%{text}<extra></extra>`,
    colorbar: { thickness: 8, outlinewidth: 0, xpad: 4, ypad: 0, tickprefix: shown === "ci95" ? "±" : "" },
  };
  /** The side of a point on which its label stays within the map. @param {Record<string, Setting>} values */
  const inward = (values) => `${isHigh(values[y], map.y) ? "bottom" : "top"} ${isHigh(values[x], map.x) ? "left" : "right"}`;
  /** @param {Record<string, Setting>[]} points @param {object} marker @param {string} [text] */
  const marks = (points, marker, text) => ({
    ...{ x: points.map((values) => place(values[x])), y: points.map((values) => place(values[y])), marker, cliponaxis: false },
    ...{ mode: text ? "markers+text" : "markers", text, textposition: points.map(inward), textfont: { color: colour("text") }, hoverinfo: "skip" },
  });
  const ring = { width: 1.5, color: colour("ground") };
  const traces = [
    heat,
    marks(played(sweep).map(({ values }) => values), { size: 4, color: "#ffffff99" }),
    marks([sweep.start], { size: 11, color: colour("text"), line: ring }, "start"),
    marks(sweep.winner ? [sweep.winner] : [], { size: 16, color: colour("brass"), symbol: "star", line: ring }, "winner"),
  ];
  /** @param {string} name @param {Setting[]} values */
  const axis = (name, values) => ({ ...axisOf(sweep, name), title: name, showgrid: false, ...(isSmooth && { range: [values[0], values.at(-1)] }) });
  chart.draw(traces, { xaxis: axis(x, map.x), yaxis: axis(y, map.y), margin: { l: 8, r: 8, t: 10, b: 8 } });
}
