/** The persona's statistics, from a quick match that is played again whenever the sliders rest. */

import { meter, note, panel, select, tile } from "../bench/controls.js";
import { pause, runJob } from "../bench/jobs.js";
import { Chart, colour, label } from "../bench/plot.js";
import { count, estimate, GAMES, STATISTICS, statText, titled } from "../bench/words.js";
import { el, fill } from "../shared/dom.js";

/** @typedef {import("./starts.js").Persona} Persona */
/** @typedef {{stats: Record<string, number | null>, hands: number, bb_per_100: number, ci95: number | null, opponents: string[]}} Result */

const REST_MS = 600;

export class Measured {
  /** @param {Persona[]} cast */
  constructor(cast) {
    this.cast = cast;
    this.draft = {};
    this.stopper = new AbortController();
    this.queue = Promise.resolve();
    this.game = select(GAMES, "holdem", () => this.measure(this.draft));
    this.game.ariaLabel = "The game to measure";
    this.progress = el("div");
    this.tiles = el("div", { class: "tiles" });
    this.verdict = note();
    this.problem = el("p", { class: "problem" });
    this.map = new Chart("The persona among the cast, by VPIP and PFR", 270);
    this.figures = el("div", { class: "stack stale", id: "measured" }, this.tiles, this.map.node, this.verdict);
    this.node = panel("Measured", this.game, this.progress, this.problem, this.figures);
    this.node.classList.add("measured");
    this.#show(null);
  }

  /** @param {object} draft */
  measure(draft) {
    this.draft = draft;
    this.stopper.abort();
    const { signal } = (this.stopper = new AbortController());
    /** @param {number} share */
    const advance = (share) => fill(this.progress, meter(share, "The match"));
    this.figures.classList.add("stale");
    advance(0);
    // In turn, so that the last match has stopped before the next one starts.
    this.queue = Promise.all([this.queue, pause(REST_MS)]).then(async () => {
      if (signal.aborted) return;
      try {
        const result = await runJob("/v1/studio/measure", { ...draft, game: this.game.value }, advance, signal);
        if (!result) return;
        fill(this.problem);
        advance(1);
        this.#show(result);
        this.figures.classList.remove("stale");
      } catch (error) {
        fill(this.problem, /** @type {Error} */ (error).message);
      }
    });
  }

  /** @param {Result | null} result */
  #show(result) {
    const tiles = Object.entries(STATISTICS).map(([key, [name, meaning]]) =>
      tile(name.replace("Fold to ", "F-"), statText(key, result?.stats[key]), undefined, meaning),
    );
    fill(this.tiles, tiles);
    if (result) {
      const rate = el("b", {}, `${estimate(result.bb_per_100, result.ci95, 0)} bb/100`);
      fill(this.verdict, rate, ` in ${count(result.hands)} hands against ${new Intl.ListFormat("en").format(result.opponents)}.`);
    }
    /** @param {Persona["stats"][]} all */
    const points = (all) => ({ x: all.map((stats) => stats?.vpip), y: all.map((stats) => stats?.pfr) });
    const hovertemplate = "%{text}: VPIP %{x:.0%}, PFR %{y:.0%}<extra></extra>";
    const others = this.game.value === "holdem" ? this.cast : [];
    const cast = {
      ...points(others.map(({ stats }) => stats)),
      ...{ text: others.map(({ name }) => label(titled(name))), mode: "markers+text", hovertemplate, cliponaxis: false },
      textposition: others.map((_, at) => (at % 2 ? "bottom center" : "top center")),
      textfont: { size: 9.5 },
      marker: { size: 7, color: colour("muted"), opacity: 0.6 },
    };
    const marker = { size: 15, color: colour("brass"), line: { width: 7, color: `${colour("brass")}40` } };
    const ours = { ...points(result ? [result.stats] : []), text: ["This persona"], mode: "markers", marker, hovertemplate };
    const axis = { tickformat: ".0%", rangemode: "tozero", zeroline: false };
    this.map.draw([cast, ours], { xaxis: { ...axis, title: "VPIP: tight to loose" }, yaxis: { ...axis, title: "PFR: passive to aggressive" } });
  }
}
