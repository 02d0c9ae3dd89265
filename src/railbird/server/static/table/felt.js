/** The table itself, as the live game and the replay both draw it. */

/** @import { Hand, Sitter } from "./protocol" */
import { card, splitCards } from "../shared/cards.js";
import { el, setStyle } from "../shared/dom.js";
import { arrive, pile, push } from "./chips.js";
import { places } from "./places.js";
import { Seat } from "./seat.js";
import { patch } from "./widgets.js";
import { chips, nameOf, outcome, potName } from "./words.js";

/** @typedef {Pick<Sitter, "name" | "bot"> & Partial<Sitter> & {place?: number}} Occupant */
/**
 * @typedef {object} Scene
 * @property {(Occupant | null)[]} chairs
 * @property {Hand | null} hand
 * @property {number | null} own The viewer's chair, which is drawn nearest.
 * @property {number} bigBlind
 * @property {string} [vacancy] What an empty chair says. Without it, none is drawn.
 * @property {string} [message] For the middle of the felt.
 * @property {boolean} [overlay] Show statistics.
 * @property {boolean} [revealing] Leave folded cards in sight.
 * @property {number} [focus] The seat to light up, in place of the one to act.
 * @property {{seconds: number, ends: number}} [clock]
 */

export class Felt {
  board = el("div", { class: "board" });
  reruns = el("div", { class: "reruns" });
  pot = el("div", { class: "pot" });
  under = el("div", { class: "under", "aria-live": "polite" });
  cloth = el("div", { class: "cloth" }, el("span", {}, "Railbird"));
  felt = el("div", { class: "felt" }, this.cloth, this.pot, this.board, this.reruns, this.under);
  node = el("div", { class: "stage" }, this.felt);
  /** @type {Hand | null} */
  #before = null;

  /** @param {number} chairs @param {string} game @param {(chair: number) => void} [onpick] */
  constructor(chairs, game, onpick) {
    this.places = places(chairs);
    this.seats = this.places.map((_, chair) => new Seat(chair, this.board, onpick));
    this.bets = this.places.map(() => el("div", { class: "wager" }));
    this.felt.append(...this.bets, ...this.seats.map((seat) => seat.node));
    this.felt.dataset.game = game;
  }

  /** @param {Scene} scene */
  show(scene) {
    const { hand, bigBlind } = scene;
    const bets = hand ? betsInSight(hand) : [];
    this.seats.forEach((seat, chair) => {
      const place = this.places.at(chair - (scene.own ?? 0)) ?? this.places[0];
      setStyle(seat.node, place.seat);
      setStyle(this.bets[chair], place.bet);
      seat.node.dataset.side = this.bets[chair].dataset.side = place.side;
      for (const node of [seat.node, this.bets[chair]]) node.classList.toggle("far", place.seat["--wide-y"] < 20);
      seat.show(scene);
    });
    this.#moveChips(hand, bets);
    this.bets.forEach((node, chair) => {
      const bet = bets[hand?.players.findIndex((player) => player.chair === chair) ?? -1];
      const text = bet ? chips(bet, bigBlind, hand?.record) : null;
      if (patch(node, text, () => text && [pile(bet), el("b", {}, text)]) && bet) {
        arrive(node, this.seats[chair].plate);
      }
    });
    this.#showBoard(hand);
    this.#showPots(scene, bets);
    this.#before = hand;
  }

  /** @param {Hand | null} hand */
  #showBoard(hand) {
    const names = splitCards(hand?.board ?? "");
    const lying = [...this.board.querySelectorAll(".card")];
    const staying = lying.filter((node, at) => node.getAttribute("data-card") === names[at] || node.remove());
    if (staying.length !== lying.length || staying.length !== names.length) {
      const fresh = names.slice(staying.length).map(card);
      fresh.forEach((node, at) => setStyle(node, { "animation-delay": `${120 + 90 * at}ms` }));
      this.board.append(...fresh);
    }
    const others = hand?.record?.boards.filter(Boolean) ?? [];
    this.felt.dataset.boards = String(1 + others.length);
    patch(this.reruns, others, () => others.map((board) => el("div", {}, splitCards(board).map(card))));
    const best = splitCards(hand?.result?.best ?? "");
    const winners = hand?.result?.winners.flat().map((seat) => this.seats[hand.players[seat].chair].hole);
    for (const node of this.felt.querySelectorAll("[data-card]")) {
      const isBest = best.includes(node.getAttribute("data-card") ?? "");
      const wins = winners?.some((hole) => hole.contains(node));
      node.classList.toggle("best", isBest);
      node.classList.toggle("beaten", best.length > 0 && !isBest && !wins);
    }
  }

  /** @param {Scene} scene @param {number[]} bets */
  #showPots({ hand, chairs, bigBlind, message }, bets) {
    const gathered = hand && !hand.result ? bets.reduce((left, bet) => left - bet, hand.pot) : 0;
    const total = hand && chips(hand.pot, bigBlind, hand.record);
    patch(this.pot, [total, gathered], () => total && [pile(gathered, 3), el("span", {}, "Pot ", el("b", {}, total))]);

    const names = hand?.players.map(({ name, chair }) => nameOf({ name, bot: chairs[chair]?.bot ?? null })) ?? [];
    const lines = message ? [message] : hand ? banner(outcome(hand, names), Boolean(hand.record)) : [];
    const pots = hand && hand.pots.length > 1 && !lines.length ? hand.pots : [];
    const amounts = pots.map((pot) => chips(pot.amount, bigBlind, hand?.record));
    patch(this.under, [lines, amounts], () => [
      lines.length > 0 && el("p", { class: message ? "message" : "outcome" }, lines[0], lines[1] && el("small", {}, lines[1])),
      ...pots.map(({ seats }, at) => {
        const title = `For ${seats.map((seat) => names[seat]).join(", ")}`;
        return el("span", { class: "side-pot", title }, `${potName(at, pots.length)} `, el("b", {}, amounts[at]));
      }),
    ]);
  }

  /** Sweep bets to the pot, and the pot to its winners. @param {Hand | null} hand @param {number[]} bets */
  #moveChips(hand, bets) {
    const before = this.#before;
    if (!hand || before?.number !== hand.number || before.events.length >= hand.events.length) return;
    betsInSight(before).forEach((bet, seat) => {
      if (bet && !bets[seat] && !hand.result) push(this.felt, bet, this.bets[hand.players[seat].chair], this.pot);
    });
    hand.result?.collected.forEach((amount, seat) => {
      if (amount) push(this.felt, amount, this.pot, this.seats[hand.players[seat].chair].plate, 750);
    });
  }
}

/** Two lines at most. The panel has the rest. @param {ReturnType<typeof outcome>} wins @param {boolean} byPlayer Each is a player's, and not a pot's. */
function banner([main, ...sides], byPlayer) {
  if (!main) return [];
  const rest = byPlayer ? `${sides.length} others win too` : `Others win ${sides.length} side pots`;
  return [main.line, sides.length > 1 ? rest : (sides[0]?.line ?? main.made)];
}

/**
 * The rules gather the bets as soon as a street's last player acts. People want to see that call
 * first, so the bets stay out until the next event.
 * @param {Hand} hand
 */
function betsInSight(hand) {
  if (hand.actor !== null || hand.events.at(-1)?.event !== "action") return hand.players.map((p) => p.bet);
  const { blinds, stacks, antes } = hand.setup;
  const bets = blinds.map((blind, seat) =>
    hand.street === "preflop" ? Math.max(0, Math.min(blind, stacks[seat] - antes[seat])) : 0,
  );
  for (const event of hand.events) {
    if (event.event === "action" && event.street === hand.street) bets[event.seat] = event.to;
  }
  const called = bets.toSorted((a, b) => b - a)[1];
  return bets.map((bet) => Math.min(bet, called));
}
