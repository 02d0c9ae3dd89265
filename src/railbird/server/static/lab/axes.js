/** Choosing the parameters to sweep, and their bounds. */

import { note } from "../bench/controls.js";
import { numberBox } from "../bench/parameters.js";
import { settingText } from "../bench/words.js";
import { el, fill } from "../shared/dom.js";

/** @typedef {import("../bench/parameters.js").Parameter} Parameter */
/** @typedef {import("../bench/parameters.js").Group} Group */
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

/** @param {Group[]} groups @param {string} wanted */
function find(groups, wanted) {
  return groups.flatMap((group) => group.parameters).find(({ name }) => name === wanted);
}

export class Axes {
  /** @param {string} bot @param {Axis[]} axes @param {() => void} changed */
  constructor(bot, axes, changed) {
    this.bot = bot;
    /** Those that the present game does not read wait here for one that does. */
    this.ticked = new Map(axes.map((axis) => [axis.name, { ...axis }]));
    this.changed = changed;
    /** @type {Group[]} */
    this.groups = [];
    this.search = el("input", { type: "search", placeholder: "Find a parameter", "aria-label": "Find a parameter", oninput: () => this.#list() });
    this.all = el("div", { class: "parameter-list" });
    this.bounds = el("div", { class: "stack bounds" });
    this.node = el("div", { class: "axes" }, el("div", { class: "stack" }, this.search, this.all), this.bounds);
  }

  get chosen() {
    return [...this.ticked.values()].filter(({ name }) => find(this.groups, name));
  }

  /** Another bot keeps the ticks that it shares with the last, with bounds around its own values. @param {string} bot @param {Group[]} groups @param {string} game */
  offer(bot, groups, game) {
    for (const name of this.ticked.keys()) {
      const parameter = find(groups, name);
      if (!parameter) this.ticked.delete(name);
      else if (bot !== this.bot) this.ticked.set(name, usualAxis(parameter));
    }
    this.bot = bot;
    this.groups = groups.filter(({ games }) => games.includes(game));
    this.#list();
    this.#bound();
  }

  #list() {
    const wanted = this.search.value.trim().toLowerCase();
    const sections = this.groups.flatMap(({ title, parameters }) => {
      const found = parameters.filter(({ name, help }) => `${name} ${name.replaceAll("_", " ")} ${help}`.toLowerCase().includes(wanted));
      return found.length ? [el("h3", {}, title.replace(/^Only in [^.]*\. /, "").split(/[.,]/)[0]), ...found.map((parameter) => this.#offerOf(parameter))] : [];
    });
    fill(this.all, sections.length ? sections : note("No parameter matches."));
  }

  /** @param {Parameter} parameter */
  #offerOf(parameter) {
    const { name, help, value } = parameter;
    const box = el("input", { type: "checkbox", name, checked: this.ticked.has(name) });
    box.addEventListener("change", () => {
      if (box.checked) this.ticked.set(name, usualAxis(parameter));
      else this.ticked.delete(name);
      this.#bound();
    });
    return el("label", {}, box, el("code", {}, name), el("small", {}, settingText(value)), el("span", { class: "note" }, help));
  }

  #bound() {
    const { chosen } = this;
    const rows = chosen.map((axis) => {
      const parameter = /** @type {Parameter} */ (find(this.groups, axis.name));
      const { name, value, low, high, choices } = parameter;
      /** @param {"low" | "high"} end @param {number} limit */
      const input = (end, limit) => {
        const props = { required: true, "aria-label": `${name}, ${end} end`, value: axis[end] ?? limit };
        const box = numberBox(parameter, { ...props, onchange: () => (axis[end] = box.valueAsNumber) });
        return box;
      };
      const drop = () => (this.ticked.delete(name), this.#list(), this.#bound());
      const remove = el("button", { type: "button", class: "quiet", "aria-label": `Leave out ${name}`, onclick: drop }, "×");
      const span = choices.length ? el("span", { class: "small", title: choices.join(", ") }, `All ${choices.length} choices`) : el("span", { class: "span" }, input("low", low), "to", input("high", high));
      const limits = choices.length ? "" : `, of ${low} to ${high}`;
      return el("div", { class: "bound" }, el("div", {}, el("code", {}, name), note(`Now ${settingText(value)}${limits}`)), span, remove);
    });
    const idle = [...this.ticked.values()].filter((axis) => !chosen.includes(axis)).map(({ name }) => name);
    const none = el("div", { class: "empty" }, el("p", {}, "Tick the parameters to tune. Two to four at a time give the clearest picture."));
    fill(this.bounds, rows.length ? rows : none, idle.length > 0 && note(`Left out, since this game does not read them: ${idle.join(", ")}.`));
    this.changed();
  }
}
