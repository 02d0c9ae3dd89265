/** The persona's statistics, from a quick run of hands that is played again whenever the sliders rest. */

import { action, meter, note, panel, select, tile } from "../bench/controls.js";
import { pause, RETRY_MS, runJob } from "../bench/jobs.js";
import { Chart, colour, label } from "../bench/plot.js";
import { estimate, statText } from "../bench/words.js";
import { count, GAMES, STATISTICS, titled } from "../shared/words.js";
import { ApiError } from "../shared/api.js";
import { avatar } from "../shared/avatar.js";
import { el, fill, svg } from "../shared/dom.js";
import { auditLine } from "./audit.js";

/** @typedef {import("./starts.js").Persona} Persona */
/** @typedef {{stats: Record<string, number | null>, hands: number, bb_per_100: number, ci95: number | null, audit: import("./audit.js").Audit}} Result */

const REST_MS = 600;
/** Why to wait, by the status of a refusal that will pass. @type {Record<number, string>} */
const WAITS = { 0: "The server does not answer.", 409: "The server is busy with other measurements." };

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
    this.groans = note();
    this.problem = el("p", { class: "problem" });
    this.map = new Chart("The persona among the cast, by VPIP and PFR", 270);
    this.figures = el("div", { class: "stack stale", id: "measured" }, this.tiles, this.map.node, this.verdict, this.groans);
    this.node = panel("Measured", this.game, this.progress, this.problem, this.figures);
    this.node.classList.add("measured");
    this.#show(null);
  }

  /** @param {object} draft */
  measure(draft) {
    this.draft = draft;
    this.stopper.abort();
    const { signal } = (this.stopper = new AbortController());
    this.figures.classList.add("stale");
    this.#advance(0);
    // In turn, so that the last match has stopped before the next one starts.
    this.queue = Promise.all([this.queue, pause(REST_MS)]).then(() => this.#play(signal));
  }

  /** @param {AbortSignal} signal */
  async #play(signal) {
    while (!signal.aborted) {
      try {
        const result = await runJob("/v1/studio/measure", { ...this.draft, game: this.game.value }, (share) => this.#advance(share), signal);
        if (!result) return;
        this.#advance(1);
        this.#show(result);
        return this.figures.classList.remove("stale");
      } catch (error) {
        if (signal.aborted) return;
        const wait = error instanceof ApiError && WAITS[error.status];
        if (!wait) return fill(this.problem, /** @type {Error} */ (error).message, " ", action("Try again", () => this.measure(this.draft), "link"));
        fill(this.problem, `${wait} This one will start when it can.`);
        await pause(RETRY_MS);
      }
    }
  }

  /** @param {number} share */
  #advance(share) {
    fill(this.problem);
    fill(this.progress, meter(share, "The match"));
  }

  /** @param {Result | null} result */
  #show(result) {
    const tiles = Object.entries(STATISTICS).map(([key, [name, meaning]]) =>
      tile(name.replace(" to ", " "), statText(key, result?.stats[key]), undefined, meaning),
    );
    fill(this.tiles, tiles);
    if (result) {
      const rate = el("b", {}, `${estimate(result.bb_per_100, result.ci95, 0)} bb/100`);
      fill(this.verdict, rate, ` in ${count(result.hands)} hands, at a six-seat table where the cast come and go. The ring marks this persona.`);
      fill(this.groans, auditLine(result.audit));
    }
    const cast = this.game.value === "holdem" ? this.cast : [];
    const size = { xref: "x", yref: "y", sizex: 0.09, sizey: 0.11, xanchor: "center", yanchor: "middle" };
    const images = cast.map(({ name, stats }) => ({ source: faceOf(name), ...placeOf(stats), ...size, layer: "below" }));
    /** @param {Persona["stats"][]} all @param {string[]} text @param {object} marker */
    const dots = (all, text, marker) => ({
      ...{ x: all.map((stats) => placeOf(stats).x), y: all.map((stats) => placeOf(stats).y), text, marker, mode: "markers", cliponaxis: false },
      hovertemplate: "%{text}: plays %{x:.0%}, and raises %{y:.0%} of those<extra></extra>",
    });
    const others = dots(cast.map(({ stats }) => stats), cast.map(({ name }) => label(titled(name))), { size: 24, opacity: 0 });
    const ring = { size: 38, color: `${colour("brass")}30`, line: { width: 3, color: colour("brass") } };
    const ours = dots(result ? [result.stats] : [], ["This persona"], ring);
    const axis = { tickformat: ".0%", dtick: 0.25, zeroline: false };
    const [xaxis, yaxis] = [{ ...axis, range: [0, 1], title: "Tight to loose: VPIP" }, { ...axis, range: [-0.06, 1.06], title: "Passive to aggressive: PFR ÷ VPIP" }];
    this.map.draw([others, ours], { images, xaxis, yaxis });
  }
}

/** @param {Persona["stats"]} stats */
function placeOf(stats) {
  const [vpip, pfr] = [stats?.vpip ?? 0, stats?.pfr ?? 0];
  return { x: vpip, y: vpip && pfr / vpip };
}

/** A bot's face as an image, which is how a chart takes it. @param {string} bot */
function faceOf(bot) {
  const face = avatar(bot, { bot });
  const picture = /** @type {SVGElement} */ (face.firstElementChild);
  const sky = svg("rect", { width: "64", height: "64", fill: face.style.backgroundColor });
  fill(picture, svg("g", { style: "clip-path: circle(32px at 32px 32px) view-box" }, sky, ...picture.children));
  return `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(picture))}`;
}
