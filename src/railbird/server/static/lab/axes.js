/** Choosing the parameters to sweep, and their bounds. */

import { note } from "../bench/controls.js";
import { settingText } from "../bench/words.js";
import { el, fill } from "../shared/dom.js";

/** @typedef {import("../bench/parameters.js").Parameter} Parameter */
/** @typedef {{name: string, low?: number | null, high?: number | null}} Axis */

/** A span around the present value, since the declared bounds are mostly far wider than is useful. @param {Parameter} parameter @returns {Axis} */
function usualAxis({ name, value, low, high, whole, choices }) {
  if (choices.length) return { name };
  const [now, span] = [Number(value), high - low];
  const reach = Math.max(whole ? 2 : 0, now ? Math.min(Math.max(0.6 * Math.abs(now), span / 20), span / 2) : span / 4);
  /** @param {number} end */
  const tidy = (end) => Math.min(high, Math.max(low, whole ? Math.round(end) : Number(end.toPrecision(2))));
  return { name, low: tidy(now - reach), high: tidy(now + reach) };
}

export class Axes {
  /** @param {Axis[]} axes @param {() => void} changed */
  constructor(axes, changed) {
    this.chosen = new Map(axes.map((axis) => [axis.name, { ...axis }]));
    this.changed = changed;
    /** @type {import("../bench/parameters.js").Group[]} */
    this.groups = [];
    this.search = el("input", { type: "search", placeholder: "Find a parameter", "aria-label": "Find a parameter", oninput: () => this.#list() });
    this.all = el("div", { class: "parameter-list" });
    this.bounds = el("div", { class: "stack bounds" });
    this.node = el("div", { class: "axes" }, el("div", { class: "stack" }, this.search, this.all), this.bounds);
  }

  /** Offer another bot's parameters. Those that it shares with the last stay chosen. @param {import("../bench/parameters.js").Group[]} groups */
  offer(groups) {
    this.groups = groups;
    for (const name of this.chosen.keys()) if (!this.#find(name)) this.chosen.delete(name);
    this.#list();
    this.#bound();
  }

  /** @param {string} wanted */
  #find(wanted) {
    return this.groups.flatMap((group) => group.parameters).find(({ name }) => name === wanted);
  }

  #list() {
    const wanted = this.search.value.trim().toLowerCase();
    const sections = this.groups.flatMap(({ title, parameters }) => {
      const found = parameters.filter(({ name, help }) => `${name} ${name.replaceAll("_", " ")} ${help}`.toLowerCase().includes(wanted));
      return found.length ? [el("h3", {}, title.split(/[.,]/)[0]), ...found.map((parameter) => this.#offerOf(parameter))] : [];
    });
    fill(this.all, sections.length ? sections : note("No parameter matches."));
  }

  /** @param {Parameter} parameter */
  #offerOf(parameter) {
    const { name, help, value } = parameter;
    const box = el("input", { type: "checkbox", name, checked: this.chosen.has(name) });
    box.addEventListener("change", () => {
      if (box.checked) this.chosen.set(name, usualAxis(parameter));
      else this.chosen.delete(name);
      this.#bound();
    });
    return el("label", {}, box, el("code", {}, name), el("small", {}, settingText(value)), el("span", { class: "note" }, help));
  }

  #bound() {
    const rows = [...this.chosen.values()].map((axis) => {
      const { name, value, low, high, whole, choices } = /** @type {Parameter} */ (this.#find(axis.name));
      /** @param {"low" | "high"} end @param {number} limit */
      const input = (end, limit) => {
        const props = { type: "number", min: low, max: high, step: whole ? 1 : "any", required: true, "aria-label": `${name}, ${end} end` };
        const box = el("input", { ...props, value: axis[end] ?? limit, oninput: () => (axis[end] = box.valueAsNumber) });
        return box;
      };
      const drop = () => (this.chosen.delete(name), this.#list(), this.#bound());
      const remove = el("button", { type: "button", class: "quiet", "aria-label": `Leave out ${name}`, onclick: drop }, "×");
      const span = choices.length ? el("span", { class: "small", title: choices.join(", ") }, `All ${choices.length} choices`) : el("span", { class: "span" }, input("low", low), "to", input("high", high));
      const limits = choices.length ? "" : `, of ${low} to ${high}`;
      return el("div", { class: "bound" }, el("div", {}, el("code", {}, name), note(`Now ${settingText(value)}${limits}`)), span, remove);
    });
    fill(this.bounds, rows.length ? rows : el("div", { class: "empty" }, el("p", {}, "Tick the parameters to tune. Two to four at a time give the clearest picture.")));
    this.changed();
  }
}
