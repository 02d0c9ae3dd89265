/** The viewer's turn: fold, call and raise, the sizes, and a hint. */

/** @import { Hint, Kind, LiveHand } from "./protocol" */
import { el, fill, toast } from "../shared/dom.js";
import { kept } from "./kept.js";
import { moveName, reasons } from "./reasoning.js";
import { slide, tool } from "./widgets.js";
import { chips } from "./words.js";

const SLIDER_STEPS = 200;
/** A key meant for the last hand, or a double click, must not play this one. */
const DEAF_MILLISECONDS = 250;

export class Controls {
  /** @param {LiveHand} hand With a turn open. @param {(message: object) => void} send */
  constructor(hand, send) {
    const { legal, menu } = hand;
    if (!legal || !menu || hand.seat === null) throw new Error("it is not our turn");
    this.hand = hand;
    this.legal = legal;
    this.menu = menu;
    this.send = send;
    this.me = hand.players[hand.seat];
    this.opened = performance.now();
    this.unit = kept.bigBlinds ? hand.setup.big_blind : 1;
    this.to = legal.min_to;

    const owed = legal.to_call && chips(legal.to_call, hand.setup.big_blind);
    this.fold = this.#button("fold", "F", "Fold");
    this.fold.disabled = !owed;
    const calling = legal.to_call === this.me.stack ? "Call all-in" : "Call";
    this.call = owed ? this.#button("call", "C", calling, owed) : this.#button("check", "C", "Check");
    this.raise = this.#button("raise", "R", "Raise");
    this.raise.disabled = !legal.can_raise;

    this.sizes = menu.map(({ label, to }) => el("button", { onclick: () => this.resize(to) }, label));
    this.slider = el("input", { type: "range", max: SLIDER_STEPS, "aria-label": "Size", oninput: () => this.#slide() });
    this.amount = el("input", { id: "amount", inputmode: "decimal", autocomplete: "off", "aria-label": "Amount" });
    this.amount.oninput = () => this.#type();
    this.amount.onfocus = () => this.amount.select();
    this.amount.onchange = () => this.resize(this.to);
    this.amount.addEventListener("keydown", (event) => event.key === "Enter" && this.raise.click());
    this.advice = el("div", { class: "advice stack", role: "status", hidden: true });
    this.node = el(
      "div",
      { class: "controls", "data-turn": hand.turn },
      this.advice,
      legal.min_to < legal.max_to && [
        el("div", { class: "sizes" }, this.sizes),
        el("div", { class: "sizer" }, this.slider, this.amount),
      ],
      el("div", { class: "moves" }, tool("hint", "Hint", () => this.#askHint()), this.fold, this.call, this.raise),
    );
    const usual = menu.find(({ label }) => label === (hand.players.some((p) => p.bet) ? "3×" : "1/2"));
    if (legal.can_raise) this.resize(usual?.to ?? legal.min_to);
  }

  /** @param {string} key In lower case. @returns {boolean} Whether it meant something. */
  press(key) {
    const step = this.hand.setup.big_blind;
    /** @type {Record<string, () => unknown>} */
    const keys = {
      f: () => (this.fold.disabled ? this.call : this.fold).click(),
      c: () => this.call.click(),
      r: () => this.raise.click(),
      h: () => this.#askHint(),
      a: () => this.resize(this.legal.max_to),
      arrowup: () => this.resize(this.to + step),
      arrowdown: () => this.resize(this.to - step),
      arrowright: () => this.resize(this.menu.find(({ to }) => to > this.to)?.to ?? this.to),
      arrowleft: () => this.resize(this.menu.findLast(({ to }) => to < this.to)?.to ?? 0),
    };
    if (/^\d$/.test(key)) this.amount.focus(); // The digit then lands in the box.
    if (!Object.hasOwn(keys, key)) return false;
    if (performance.now() - this.opened > DEAF_MILLISECONDS) keys[key]();
    return true;
  }

  /** @param {number} to @param {HTMLElement} [source] The control that is being used, and is left alone. */
  resize(to, source) {
    const { can_raise, min_to, max_to } = this.legal;
    if (!can_raise) return;
    this.to = Math.max(min_to, Math.min(max_to, Math.round(to)));
    this.sizes.forEach((size, at) => (size.ariaPressed = String(this.menu[at].to === this.to)));
    if (source !== this.amount) this.amount.value = String(Math.round((100 * this.to) / this.unit) / 100);
    const position = (SLIDER_STEPS * Math.log(this.to / min_to)) / Math.log(max_to / min_to);
    slide(this.slider, source === this.slider ? this.slider.valueAsNumber : position);
    const opens = this.hand.players.every((player) => !player.bet);
    const label = this.to === this.me.bet + this.me.stack ? "All-in" : opens ? "Bet" : "Raise to";
    fill(this.raise, face("R", label, chips(this.to, this.hand.setup.big_blind)));
  }

  /** @param {Hint} hint @param {string} adviser */
  showHint(hint, adviser) {
    if (hint.turn !== this.hand.turn) return;
    if (hint.to !== null) this.resize(hint.to);
    const advised = { fold: this.fold, check: this.call, call: this.call, raise: this.raise }[hint.action];
    advised.classList.add("advised");
    const head = el("div", {}, el("h3", {}, `Hint from ${adviser}`), el("h2", {}, moveName(hint, this.hand)));
    fill(this.advice, el("header", {}, head, tool("close", "Close", () => this.#askHint())), reasons(hint, this.hand));
    this.advice.hidden = false;
  }

  #askHint() {
    if (this.advice.hidden) this.send({ type: "hint" });
    this.advice.hidden = true;
  }

  /** Small sizes matter most, so the slider is logarithmic. */
  #slide() {
    const { min_to, max_to } = this.legal;
    const share = this.slider.valueAsNumber / SLIDER_STEPS;
    const grain = Math.ceil(this.hand.setup.big_blind / 2);
    const to = Math.round((min_to * (max_to / min_to) ** share) / grain) * grain;
    this.resize(share === 1 ? max_to : share === 0 ? min_to : to, this.slider);
  }

  #typed() {
    return Math.round(Number(this.amount.value.replaceAll(",", this.unit > 1 ? "." : "")) * this.unit);
  }

  #type() {
    if (this.#typed() > 0) this.resize(this.#typed(), this.amount);
  }

  /** @param {Kind} action @param {string} key @param {string} label @param {string} [amount] */
  #button(action, key, label, amount) {
    const onclick = () => {
      // A slip of the finger in the box must not become an all-in.
      if (action === "raise" && !(Math.abs(this.#typed() - this.to) <= this.unit / 100)) {
        this.resize(this.to);
        return toast(`The nearest legal size is ${chips(this.to, this.hand.setup.big_blind)}.`);
      }
      this.node.inert = true;
      this.send({ type: "act", turn: this.hand.turn, action, to: action === "raise" ? this.to : null });
    };
    return el("button", { id: action === "check" ? "call" : action, class: "move", onclick }, face(key, label, amount));
  }
}

/** @param {string} key @param {string} label @param {string} [amount] */
function face(key, label, amount) {
  return [el("span", {}, label), amount && el("b", {}, amount), el("kbd", { "aria-hidden": "true" }, key)];
}
