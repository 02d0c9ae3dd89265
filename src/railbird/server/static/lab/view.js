/** One sweep, as it runs and once it is done. */

import { action, confirmed, note, panel, select } from "../bench/controls.js";
import { Chart } from "../bench/plot.js";
import { botName, saveAs, seat } from "../bench/saving.js";
import { GAMES } from "../shared/words.js";
import { api } from "../shared/api.js";
import { download, el, fill, toast } from "../shared/dom.js";
import { drawCurve, drawHeatMap, drawProgress } from "./charts.js";
import { standing, stateBadge, trialsTable, valuesTable } from "./outcome.js";

/** @typedef {Record<string, import("../bench/words.js").Setting>} Values */
/** @typedef {{number: number, values: Values, state: string, gain: number | null, ci95: number | null}} Trial */
/** @typedef {{mean: number, ci95: number | null}} Estimate */
/** @typedef {{ci95: number | null, rate_a: Estimate, rate_b: Estimate}} Confirmation */
/** @typedef {{numeric: boolean, values: import("../bench/words.js").Setting[], gain: number[], ci95: number[]}} Curve */
/** @typedef {{id: string, state: string, error: string | null, bot: string, parameters: string[], trials_done: number, trials_planned: number, gain: number | null, verdict: string | null}} Heading */
/**
 * @typedef {Heading & {fields: string[], unit: string, plays: string, stage: string, hands_played: number, search_hands: number, conclusion: string,
 *   start: Values, winner: Values | null, winner_toml: string | null, confirmation: Confirmation | null, trials: Trial[],
 *   importance: Record<string, number>, curves: Record<string, Curve>, spec: import("./form.js").Spec}} Sweep
 */

const MOST_CURVES = 12;
const TRIALS_LISTED = 100;
const MOST_TRIALS = 5000;

export class SweepView {
  /** @param {Sweep} sweep @param {{changed: () => Promise<void>, copy: (spec: Sweep["spec"]) => void, deleted: () => void}} hooks */
  constructor(sweep, hooks) {
    this.sweep = sweep;
    this.hooks = hooks;
    this.address = `/v1/sweeps/${sweep.id}`;
    this.drawn = this.offered = "";
    /** The heat map's two parameters, once the user has picked them. @type {string[] | null} */
    this.pair = null;
    /** @type {Map<string, Chart>} */
    this.charts = new Map();
    this.head = el("header", { class: "masthead" });
    this.problem = el("p", { class: "problem", role: "alert" });
    this.standing = el("div", { class: "stack standing" });
    this.saved = el("p", { class: "small", hidden: true });
    this.values = el("div", { class: "scroll" });
    this.curves = el("div", { class: "curves" });
    this.menus = el("div", { class: "row" });
    this.trials = el("div", { class: "trials" });
    const progress = this.#chart("progress", "Each trial's gain, with its interval", 230).node;
    const maps = [["gain", "Fitted gain"], ["ci95", "Its uncertainty (95%)"]].map(([key, title]) => el("div", {}, el("h3", {}, title), this.#chart(key, title, 320).node));
    this.panels = {
      progress: panel("Trials", note("With 95% intervals. Hollow ones were stopped early; the line is the best so far."), progress),
      curves: panel("Curves", note("The fit and its 95% band, averaged over the other parameters. Dotted: the start. Green: the winner."), this.curves),
      map: panel("Heat map", this.menus, el("div", { class: "curves" }, maps)),
      trials: el("details", { class: "panel" }, el("summary", {}, "The best trials, as a table"), this.trials),
    };
    const top = el("div", { class: "summary" }, el("section", { class: "panel stack" }, this.standing, this.saved), el("section", { class: "panel" }, this.values));
    this.node = el("div", { class: "stack sweep" }, this.head, this.problem, top, Object.values(this.panels));
  }

  /** @param {Sweep} sweep */
  show(sweep) {
    if (sweep.winner_toml !== this.sweep.winner_toml) this.saved.hidden = true;
    this.sweep = sweep;
    this.node.dataset.state = sweep.state;
    fill(this.problem, ["failed", "unknown"].includes(sweep.state) && sweep.error);
    fill(this.standing, standing(sweep));
    const offer = [sweep.state, sweep.winner_toml].join();
    if (offer !== this.offered) fill(this.head, this.#title(), el("div", { class: "row" }, this.#buttons()));
    this.offered = offer;
    const mark = [sweep.trials.length, sweep.stage, sweep.trials_planned].join();
    if (mark !== this.drawn) this.#draw();
    this.drawn = mark;
  }

  dispose() {
    for (const chart of this.charts.values()) chart.dispose();
  }

  /** @param {string} key @param {string} description @param {number} height */
  #chart(key, description = "", height = 210) {
    const chart = this.charts.get(key) ?? new Chart(description, height);
    this.charts.set(key, chart);
    return chart;
  }

  #draw() {
    const { sweep, panels } = this;
    const names = Object.keys(sweep.importance);
    const curved = sweep.parameters.filter((name) => names.slice(0, MOST_CURVES).includes(name));
    panels.progress.hidden = panels.trials.hidden = !sweep.trials_done;
    panels.curves.hidden = !names.length;
    panels.map.hidden = names.length < 2;
    fill(this.values, valuesTable(sweep));
    fill(this.trials, trialsTable(sweep, TRIALS_LISTED));
    drawProgress(this.#chart("progress"), sweep);
    fill(this.curves, curved.map((name) => el("div", {}, el("code", {}, name), this.#chart(`curve ${name}`, `The gain by ${name}`).node)));
    for (const name of curved) drawCurve(this.#chart(`curve ${name}`), sweep, name);
    if (names.length > 1) this.#drawMap().catch(toast);
  }

  async #drawMap() {
    const { parameters, importance } = this.sweep;
    const pair = this.pair ?? parameters.filter((name) => Object.keys(importance).slice(0, 2).includes(name));
    const menus = pair.map((name, side) => {
      const menu = select(Object.fromEntries(parameters.map((name) => [name, name])), name, (picked) => {
        this.pair = pair.includes(picked) ? pair.toReversed() : pair.with(side, picked);
        this.#drawMap().catch(toast);
      });
      menu.ariaLabel = side ? "Up" : "Across";
      return menu;
    });
    if (this.menus.dataset.pair !== pair.join()) fill(this.menus, menus[0], el("span", { class: "muted" }, "with"), menus[1]);
    this.menus.dataset.pair = pair.join();
    const map = await api(`${this.address}/map?${new URLSearchParams({ x: pair[0], y: pair[1] })}`);
    if (!map || this.menus.dataset.pair !== pair.join()) return;
    for (const shown of /** @type {const} */ (["gain", "ci95"])) drawHeatMap(this.#chart(shown), this.sweep, map, pair, shown);
  }

  #title() {
    const { bot, fields, spec } = this.sweep;
    const game = `${Reflect.get(GAMES, spec.game)}${spec.sng ? `, ${spec.sng}` : ""}`;
    const line = el("p", { class: "muted" }, `${game}, against ${fields.join(" and ")}`);
    return el("div", {}, el("div", { class: "row" }, el("h1", {}, `Tuning ${bot}`), stateBadge(this.sweep)), line);
  }

  #buttons() {
    const { state, winner_toml, spec, bot, trials_planned } = this.sweep;
    const name = botName(`${bot.split("@")[0].slice(0, 34)}_tuned`);
    /** @param {string} step @param {object} body */
    const post = (step, body = {}) => () => api(`${this.address}/${step}`, { body }).then(this.hooks.changed);
    const others = [action("Delete", () => this.#delete(), "quiet"), action("Copy settings", () => this.hooks.copy(spec), "quiet")];
    const exporting = winner_toml && action("Export TOML", () => download(`${name}.toml`, winner_toml));
    const keeping = winner_toml ? [exporting, action("Save the winner", () => this.#save(name), state === "done" ? "primary" : "")] : [];
    if (state === "unknown") return [exporting];
    if (state === "running") return [...others, ...keeping, action("Stop", post("stop"))];
    if (state !== "done") return [...others, ...keeping, action("Resume", post("resume"), "primary")];
    const doubles = spec.search !== "grid" && 2 * trials_planned <= MOST_TRIALS;
    return [...others, doubles && action("Double the trials", post("resume", { trials: 2 * trials_planned })), ...keeping];
  }

  /** @param {string} name */
  async #save(name) {
    const saved = await saveAs({ title: "Save the winner", verb: "Save", name, path: `${this.address}/winner` });
    if (!saved) return;
    toast(`Saved as ${saved}.`);
    fill(this.saved, `Saved as ${saved}. `, action("Seat it", () => seat(saved, this.sweep.spec.game), "link"));
    this.saved.hidden = false;
  }

  async #delete() {
    if (!(await confirmed("Delete this sweep?", "Its trials go. A winner that you saved stays.", "Delete"))) return;
    await api(this.address, { method: "DELETE" });
    this.hooks.deleted();
  }
}
