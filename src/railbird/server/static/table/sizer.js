/** The size of a bet or raise: the menu's buttons, a slider and a box. */

/** @import { LiveHand } from "./protocol" */
import { el } from "../shared/dom.js";
import { kept } from "./kept.js";
import { slide } from "./widgets.js";
import { chips, readNumber } from "./words.js";

const SLIDER_STEPS = 200;

export class Sizer {
  slider = el("input", { type: "range", max: SLIDER_STEPS, "aria-label": "Size", oninput: () => this.#slide() });
  box = el("input", { id: "amount", inputmode: "decimal", autocomplete: "off", "aria-label": "Amount" });
  /** In chips, as it was asked for. Only typing can make it illegal, or NaN. */
  #wanted = 0;
  /** Chips for each 1 in the box. */
  #unit = 1;

  /** @param {LiveHand} hand With a turn open. @param {() => void} changed Hears of each new size. */
  constructor({ legal, menu, players, setup }, changed) {
    if (!legal || !menu) throw new Error("it is not our turn");
    this.legal = legal;
    this.menu = menu;
    this.bigBlind = setup.big_blind;
    this.changed = changed;
    this.buttons = menu.map(({ label, to }) => el("button", { onclick: () => this.resize(to) }, label));
    this.box.oninput = () => this.#want(Math.round(readNumber(this.box.value) * this.#unit), this.box);
    this.box.onfocus = () => this.box.select();
    this.nodes = [el("div", { class: "sizes" }, this.buttons), el("div", { class: "sizer" }, this.slider, this.box)];
    const usual = menu.find(({ label }) => label === (players.some((player) => player.bet) ? "3×" : "1/2"));
    this.#wanted = usual?.to ?? legal.min_to;
    this.#draw();
  }

  /** The legal size that is nearest to the one asked for. */
  get to() {
    return this.#nearest(this.#wanted || 0);
  }

  /** What is wrong with the typed size, if anything. */
  get fault() {
    if (Number.isNaN(this.#wanted)) return `Type a number. The smallest size is ${chips(this.to, this.bigBlind)}.`;
    return this.#wanted === this.to ? null : `The nearest legal size is ${chips(this.to, this.bigBlind)}.`;
  }

  /** @returns {Record<string, () => void>} */
  get keys() {
    return {
      a: () => this.resize(this.legal.max_to),
      arrowup: () => this.resize(this.to + this.bigBlind),
      arrowdown: () => this.resize(this.to - this.bigBlind),
      arrowright: () => this.resize(this.menu.find(({ to }) => to > this.to)?.to ?? this.to),
      arrowleft: () => this.resize(this.menu.findLast(({ to }) => to < this.to)?.to ?? 0),
    };
  }

  /** @param {number} to @param {HTMLElement} [source] */
  resize(to, source) {
    this.#want(this.#nearest(to), source);
  }

  /** Follow a switch between chips and big blinds. */
  relabel() {
    if (this.#unit !== (kept.bigBlinds ? this.bigBlind : 1)) this.#draw();
  }

  /** @param {number} to */
  #nearest(to) {
    return Math.max(this.legal.min_to, Math.min(this.legal.max_to, to));
  }

  /** @param {number} to @param {HTMLElement} [source] */
  #want(to, source) {
    this.#wanted = to;
    this.#draw(source);
    this.changed();
  }

  /** @param {HTMLElement} [source] The control that is being used, and is left alone. */
  #draw(source) {
    const { min_to, max_to } = this.legal;
    this.#unit = kept.bigBlinds ? this.bigBlind : 1;
    this.buttons.forEach((button, at) => (button.ariaPressed = String(this.menu[at].to === this.to)));
    const position = (SLIDER_STEPS * Math.log(this.to / min_to)) / Math.log(max_to / min_to);
    slide(this.slider, source === this.slider ? this.slider.valueAsNumber : position);
    if (source === this.box || Number.isNaN(this.#wanted)) return;
    this.box.value = String(Math.round((100 * this.#wanted) / this.#unit) / 100);
    if (document.activeElement === this.box) this.box.select(); // The next digit starts a new size.
  }

  /** Small sizes matter most, so the slider is logarithmic. */
  #slide() {
    const { min_to, max_to } = this.legal;
    const share = this.slider.valueAsNumber / SLIDER_STEPS;
    const grain = Math.ceil(this.bigBlind / 2);
    const to = Math.round((min_to * (max_to / min_to) ** share) / grain) * grain;
    this.resize(share === 1 ? max_to : share === 0 ? min_to : to, this.slider);
  }
}
