/** Under the felt: the controls on the viewer's turn, and otherwise whatever they can do meanwhile. */

/** @import { LiveHand, Table } from "./protocol" */
import { el } from "../shared/dom.js";
import { Controls } from "./controls.js";
import { finishOf } from "./standings.js";
import { choose, list, patch, segments } from "./widgets.js";
import { chips, nameOf } from "./words.js";

/** @typedef {{send(message: object): void, sit(): void, invite(): void, replay(): void, verdict(): void}} Listener */

/** A key or a click meant for what was here a moment ago must not play a turn that has just come. */
const NEW_TURN_MILLISECONDS = 250;
/** The second tap of two must not land on what the first one brought up. */
const DOUBLE_TAP_MILLISECONDS = 500;

export class Dock {
  status = el("p", { role: "status" });
  row = el("div", { class: "row" });
  meanwhile = el("div", { class: "meanwhile" }, this.status, this.row);
  node = el("div", { class: "dock" }, this.meanwhile);
  /** @type {Controls | null} */
  controls = null;
  /** A move chosen before our turn, and the street that it was chosen on. */
  #early = { move: "", street: "" };
  #offered = "";
  #clicked = -Infinity;
  #deafness = 0;

  /** @param {Listener} listener */
  constructor({ send, sit, invite, replay, verdict }) {
    this.send = send;
    /** @param {string} label @param {() => void} action */
    const primary = (label, action) => el("button", { class: "primary", onclick: () => action() }, label);
    /** @type {Record<string, Element>} */
    this.offers = {
      sit: primary("Take a seat", sit),
      back: primary("I’m back", () => send({ type: "away", away: false })),
      resume: primary("Resume", () => send({ type: "pause", paused: false })),
      invite: primary("Invite a friend", invite),
      verdict: primary("Standings", verdict),
      early: segments("Act in advance", { "": "Wait", check: "Check", fold: "Check or fold" }, "", (move) => (this.#early.move = move)),
      replay: el("button", { id: "replay", onclick: () => replay() }, "Replay the last hand"),
    };
    this.node.addEventListener("click", () => (this.#clicked = performance.now()), true);
  }

  /** @param {Table} table @param {LiveHand | null} hand */
  show(table, hand) {
    const street = `${hand?.number} ${hand?.street}`;
    if (this.#early.street !== street) this.#early = { move: "", street };
    if (this.controls && this.controls.hand.turn !== hand?.turn) {
      this.controls.node.remove();
      this.controls = null;
    }
    if (!hand?.legal) this.#showMeanwhile(table, hand);
    else if (!this.controls) this.#openTurn(hand);
    this.controls?.relabel();
    this.meanwhile.hidden = Boolean(this.controls);
  }

  /** @param {string} key In lower case. @returns {boolean} Whether it meant something. */
  press(key) {
    const meaning = this.controls?.meaning(key);
    if (!this.node.classList.contains("deaf") && !this.controls?.node.inert) meaning?.();
    return Boolean(meaning);
  }

  /** @param {LiveHand} hand */
  #openTurn(hand) {
    const controls = (this.controls = new Controls(hand, this.send));
    this.node.append(controls.node);
    this.#offered = "turn";
    this.#deafen(NEW_TURN_MILLISECONDS);
    const { move } = this.#early;
    this.#early.move = "";
    if (move && !hand.legal?.to_call) controls.call.click();
    else if (move === "fold") controls.fold.click();
  }

  /** @param {Table} table @param {LiveHand | null} hand */
  #showMeanwhile(table, hand) {
    const [status, offer = ""] = situation(table, hand);
    patch(this.status, status, () => status);
    const names = [offer, table.hands && offer !== "early" ? "replay" : ""].filter(Boolean);
    list(this.row, names, (name) => this.offers[name]);
    choose(this.offers.early, this.#early.move);
    if (offer !== this.#offered) this.#deafen(0);
    this.#offered = offer;
  }

  /** Take no presses for a moment, because other buttons are here now. @param {number} least Milliseconds. */
  #deafen(least) {
    const wait = Math.max(least, this.#clicked + DOUBLE_TAP_MILLISECONDS - performance.now());
    if (!wait) return;
    clearTimeout(this.#deafness);
    this.node.classList.add("deaf");
    this.#deafness = setTimeout(() => this.node.classList.remove("deaf"), wait);
  }
}

/** A line of status, and the one thing worth offering. @param {Table} table @param {LiveHand | null} hand */
function situation(table, hand) {
  const { tournament, chairs } = table;
  const me = table.chair === null ? null : chairs[table.chair];
  const hasRoom = chairs.includes(null) && !tournament?.started;
  if (table.removed) return ["The host has removed you from the table.", ...(!me && hasRoom ? ["sit"] : [])];
  if (table.rematch && finishOf(table, table.chair)) return ["The host has opened the next game.", "verdict"];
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
