/** The viewer's turn: fold, call and raise, the size, and a hint. */

/** @import { Hint, Kind, LiveHand } from "./protocol" */
import { el, toast } from "../shared/dom.js";
import { kept } from "./kept.js";
import { moveName, reasons } from "./reasoning.js";
import { Sizer } from "./sizer.js";
import { patch, tool } from "./widgets.js";
import { chips } from "./words.js";

export class Controls {
  fold = el("button", { id: "fold", class: "move", onclick: () => this.#act("fold") });
  call = el("button", { id: "call", class: "move", onclick: () => this.#act(this.legal.to_call ? "call" : "check") });
  raise = el("button", { id: "raise", class: "move", onclick: (/** @type {MouseEvent} */ event) => event.detail > 1 || this.#raise() });
  hint = tool("hint", "Hint", () => this.#askHint());
  advice = el("div", { class: "advice stack", role: "status", hidden: true });
  /** A hint may set the size only if the viewer has touched nothing since asking for it. */
  #isUntouched = false;
  /** @type {(() => Node[]) | null} */
  #advise = null;

  /** @param {LiveHand} hand With a turn open. @param {(message: object) => void} send */
  constructor(hand, send) {
    const { legal } = hand;
    if (!legal || hand.seat === null) throw new Error("it is not our turn");
    this.hand = hand;
    this.legal = legal;
    this.send = send;
    this.me = hand.players[hand.seat];
    this.fold.disabled = !legal.to_call;
    this.raise.disabled = !legal.can_raise;
    const touch = () => (this.#isUntouched = false);
    this.sizer = new Sizer(hand, () => {
      touch();
      this.relabel();
    });
    this.sizer.box.addEventListener("focus", touch);
    this.sizer.box.onkeydown = (event) => void (event.key === "Enter" && !event.repeat && this.raise.click());
    this.node = el(
      "div",
      { class: "controls", "data-turn": hand.turn, onpointerdown: touch },
      this.advice,
      legal.min_to < legal.max_to && this.sizer.nodes,
      el("div", { class: "moves" }, this.hint, this.fold, this.call, this.raise),
    );
  }

  /** Name the moves, in chips or in big blinds. */
  relabel() {
    const { legal, me, sizer } = this;
    const { players, setup } = this.hand;
    sizer.relabel();
    face(this.fold, "F", "Fold");
    if (legal.to_call) face(this.call, "C", legal.to_call === me.stack ? "Call all-in" : "Call", chips(legal.to_call, setup.big_blind));
    else face(this.call, "C", "Check");
    const raising = sizer.to === me.bet + me.stack ? "All-in" : players.some((player) => player.bet) ? "Raise to" : "Bet";
    if (legal.can_raise) face(this.raise, "R", raising, chips(sizer.to, setup.big_blind));
    else face(this.raise, "R", "Raise");
    if (this.#advise) patch(this.advice, kept.bigBlinds, this.#advise);
  }

  /** What a key does, if anything. @param {string} key In lower case. @returns {(() => unknown) | undefined} */
  meaning(key) {
    if (/^\d$/.test(key)) this.sizer.box.focus(); // The digit then lands in the box.
    return {
      f: () => (this.fold.disabled ? this.call : this.fold).click(),
      c: () => this.call.click(),
      r: () => this.raise.click(),
      h: () => this.hint.click(),
      ...this.sizer.keys,
    }[key];
  }

  /** The server refused or never got what we sent, so the turn is still ours. */
  reopen() {
    this.node.inert = false;
    this.hint.ariaBusy = null;
  }

  /** @param {Hint} hint @param {string} adviser */
  showHint(hint, adviser) {
    if (hint.turn !== this.hand.turn) return;
    if (hint.to !== null && this.#isUntouched) this.sizer.resize(hint.to);
    const advised = { fold: this.fold, check: this.call, call: this.call, raise: this.raise }[hint.action];
    advised.classList.add("advised");
    this.#advise = () => {
      const head = el("div", {}, el("h3", {}, `Hint from ${adviser}`), el("h2", {}, moveName(hint, this.hand)));
      return [el("header", {}, head, tool("close", "Close", () => (this.advice.hidden = true))), ...reasons(hint, this.hand)];
    };
    this.relabel();
    this.advice.hidden = false;
    this.hint.ariaBusy = null;
  }

  #askHint() {
    if (!this.advice.hidden) return void (this.advice.hidden = true);
    if (this.hint.ariaBusy) return;
    this.hint.ariaBusy = "true";
    this.#isUntouched = true;
    this.send({ type: "hint" });
  }

  /** A slip of the finger in the box must not become an all-in, nor may a double click confirm it. */
  #raise() {
    const { fault, to } = this.sizer;
    if (!fault) return this.#act("raise", to);
    this.sizer.resize(to);
    toast(fault);
  }

  /** @param {Kind} action @param {number | null} [to] */
  #act(action, to = null) {
    if (this.node.inert) return;
    this.node.inert = true;
    this.send({ type: "act", turn: this.hand.turn, action, to });
  }
}

/** @param {Element} button @param {string} key @param {string} label @param {string} [amount] */
function face(button, key, label, amount) {
  patch(button, [label, amount], () => [el("span", {}, label), amount && el("b", {}, amount), el("kbd", { "aria-hidden": "true" }, key)]);
}
