/** Under the felt: the controls on the viewer's turn, and otherwise whatever they can do meanwhile. */

/** @import { LiveHand, Table } from "./protocol" */
import { el } from "../shared/dom.js";
import { Controls } from "./controls.js";
import { kept } from "./kept.js";
import { finishOf } from "./standings.js";
import { patch, segments } from "./widgets.js";
import { chips, nameOf } from "./words.js";

/** @typedef {{send(message: object): void, sit(): void, invite(): void, replay(): void, verdict(): void}} Listener */

export class Dock {
  node = el("div", { class: "dock" });
  /** @type {Controls | null} */
  controls = null;
  /** A move chosen before our turn, and the street that it was chosen on. */
  #early = { move: "", street: "" };

  /** @param {Listener} listener */
  constructor(listener) {
    this.listener = listener;
  }

  /** @param {Table} table @param {LiveHand | null} hand */
  show(table, hand) {
    const street = `${hand?.number} ${hand?.street}`;
    if (this.#early.street !== street) this.#early = { move: "", street };
    if (hand?.legal) {
      patch(this.node, [hand.turn, kept.bigBlinds], () => this.#turn(hand));
    } else {
      this.controls = null;
      const [status, offer] = situation(table, hand);
      patch(this.node, [status, offer, table.hands > 0, street], () => this.#meanwhile(status, offer, table));
    }
  }

  /** The server refused or never got our move, so the turn is still ours. */
  reopen() {
    if (this.controls) this.controls.node.inert = false;
  }

  /** @param {LiveHand} hand */
  #turn(hand) {
    const controls = (this.controls = new Controls(hand, this.listener.send));
    const { move } = this.#early;
    this.#early.move = "";
    if (move && !hand.legal?.to_call) controls.call.click();
    else if (move === "fold") controls.fold.click();
    return controls.node;
  }

  /** @param {string} status @param {string | undefined} offer @param {Table} table */
  #meanwhile(status, offer, table) {
    const { send, sit, invite, replay, verdict } = this.listener;
    /** @param {string} label @param {() => void} onclick */
    const primary = (label, onclick) => el("button", { class: "primary", onclick }, label);
    /** @type {Record<string, () => Node>} */
    const offers = {
      sit: () => primary("Take a seat", sit),
      back: () => primary("I’m back", () => send({ type: "away", away: false })),
      resume: () => primary("Resume", () => send({ type: "pause", paused: false })),
      invite: () => primary("Invite a friend", invite),
      verdict: () => primary("Standings", verdict),
      early: () =>
        segments("Act in advance", { "": "Wait", check: "Check", fold: "Check or fold" }, this.#early.move, (move) => {
          this.#early.move = move;
        }),
    };
    const last = table.hands > 0 && offer !== "early" && el("button", { id: "replay", onclick: () => replay() }, "Replay the last hand");
    return el("div", { class: "meanwhile" }, el("p", { role: "status" }, status), el("div", { class: "row" }, offer && offers[offer](), last));
  }
}

/** A line of status, and the one thing worth offering. @param {Table} table @param {LiveHand | null} hand */
function situation(table, hand) {
  const { tournament, chairs } = table;
  const me = table.chair === null ? null : chairs[table.chair];
  const hasRoom = chairs.includes(null) && !tournament?.started;
  if (tournament?.over) return ["The sit-and-go is over.", "verdict"];
  if (!me) return hasRoom ? ["You are watching.", "sit"] : ["You are watching. There is no free seat."];
  if (finishOf(table, table.chair)) return ["You are out.", "verdict"];
  if (me.leaving) return ["You are leaving the table."];
  if (me.away) return ["You are sitting out.", "back"];
  if (table.paused) return ["The table is paused.", "resume"];
  if (!hand) return hasRoom ? ["Send the link to those who should join.", "invite"] : ["Waiting for the others."];
  if (hand.seat === null) return ["You will be dealt in next hand."];
  const { folded, stack } = hand.players[hand.seat];
  if (hand.result) {
    const won = hand.result.won[hand.seat];
    const rebuys = !tournament && won === -hand.setup.stacks[hand.seat];
    const amount = chips(Math.abs(won), hand.setup.big_blind);
    return [won ? `You ${won > 0 ? "won" : "lost"} ${amount}${rebuys ? ", and buy in again" : ""}.` : ""];
  }
  if (folded || !stack) return [folded ? "You folded." : "You are all-in."];
  const actor = hand.actor === null ? null : chairs[hand.players[hand.actor].chair];
  return [actor && !actor.bot ? `Waiting for ${nameOf(actor)}…` : "", "early"];
}
