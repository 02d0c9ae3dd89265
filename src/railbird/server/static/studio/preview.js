/** What the persona does: its starting hands as a grid, and some hands after the flop. */

import { field, note, segments, select } from "../bench/controls.js";
import { sentence } from "../bench/words.js";
import { cards } from "../shared/cards.js";
import { el, fill, percent } from "../shared/dom.js";
import { CLASS_NAMES, RangeGrid } from "../shared/grid.js";
import { motive } from "../shared/words.js";

/** @typedef {Record<string, number>} Shares */
/** @typedef {{hand: string, cell: number, shares: Shares, reason?: string, reasons?: Record<string, string>}} Cell */
/** @typedef {{shares: Shares, reasons: Record<string, string>}} Play */
/** @typedef {{label: string, hole: string, checked_to: Play, facing_bet: Play}} Example */
/** @typedef {{chart: {hands: Cell[], totals: Shares}, postflop: {board: string, hands: Example[]}}} Shown */

const FACING = { nobody: "First in", open: "Facing an open", "3bet": "Facing a 3-bet" };
const SEATS = ["UTG", "HJ", "CO", "BTN", "SB", "BB"];
const STACKS = Object.fromEntries([10, 20, 40, 100, 200].map((stack) => [stack, `${stack} bb`]));
const ORDER = ["all_in", "raise", "call", "fold"];

/** @param {string} key */
const tint = (key) => `var(--${key.replace("_", "-")})`;

/** The shares side by side, as a background. @param {Shares} shares */
function stripes(shares) {
  let edge = 0;
  const stops = ORDER.filter((key) => shares[key]).map((key) => `${tint(key)} 0 ${(edge += 100 * shares[key])}%`);
  return `linear-gradient(90deg, ${stops.join()})`;
}

/** @param {Shares} shares @param {Record<string, string>} verbs */
function inWords(shares, verbs) {
  const likely = ORDER.filter((key) => shares[key] >= 0.005);
  return likely.map((key) => `${verbs[key].toLowerCase()} ${percent(shares[key])}`).join(", ");
}

/** A line for each action. @param {Shares} shares @param {Record<string, string>} reasons */
function eachReason(shares, reasons) {
  const likely = ORDER.filter((key) => shares[key] >= 0.005);
  return likely.map((key) => `${percent(shares[key])}: ${motive(reasons[key] ?? "")}`).join("\n");
}

/** @param {string} key @param {string} text @param {string} [figure] */
function swatch(key, text, figure) {
  return el("span", { class: "swatch", "data-action": key, style: { "--tint": tint(key) } }, text, figure && el("b", {}, figure));
}

export class Preview {
  /** @param {() => void} moved Called when another spot is asked for. */
  constructor(moved) {
    this.spot = { game: "holdem", facing: "nobody", position: "", stack: "100", street: "flop" };
    this.moved = moved;
    /** @type {Map<number, Cell>} */
    this.cells = new Map();
    this.pointed = -1;
    this.grid = new RangeGrid("What the persona does with each starting hand");
    this.grid.cells.forEach((cell, index) => cell.addEventListener("pointerenter", () => this.#point(index)));
    this.totals = el("div", { class: "totals" });
    this.reason = el("p", { class: "note reason" });
    this.choices = el("div", { class: "fields" });
    this.board = el("div", { class: "row board" });
    this.examples = el("div", { class: "examples" });
    const streets = segments({ flop: "Flop", turn: "Turn", river: "River" }, "flop", (street) => this.#move({ street }));
    const spot = note("It opened on the button, and the big blind called. The bet is two thirds of the pot.");
    this.views = {
      preflop: el("div", { class: "preflop" }, this.grid.node, this.totals, this.choices, this.reason),
      postflop: el("div", { class: "postflop stack" }, el("div", { class: "row spread" }, this.board, streets), this.examples, spot),
    };
    this.tabs = segments({ preflop: "Before the flop", postflop: "After the flop" }, "preflop", (view) => this.open(view));
    this.node = el("section", { class: "panel stack preview" }, this.tabs, Object.values(this.views));
    this.#offerChoices();
    this.open("preflop");
  }

  /** The spot, as the server takes it. */
  get asked() {
    return { ...this.spot, position: this.spot.position || null, stack: Number(this.spot.stack) };
  }

  /** @param {string} view */
  open(view) {
    this.tabs.press(view);
    for (const [key, node] of Object.entries(this.views)) node.hidden = key !== view;
  }

  /** @param {Shown} shown */
  show({ chart, postflop }) {
    const verbs = this.#verbs();
    this.cells = new Map(chart.hands.map((hand) => [hand.cell, hand]));
    this.grid.cells.forEach((node, index) => {
      const { shares, reasons = {} } = this.cells.get(index) ?? {};
      node.title = shares ? eachReason(shares, reasons) : "";
      node.style.background = shares ? stripes(shares) : "none";
      node.className = shares ? (shares.fold < 0.7 ? "played" : "") : "absent";
    });
    const used = ORDER.filter((key) => key !== "all_in" || chart.totals[key] >= 0.0005);
    fill(this.totals, used.map((key) => swatch(key, verbs[key], percent(chart.totals[key], 1))));
    this.#point(this.pointed);
    fill(this.board, cards(postflop.board));
    const headings = ["", "Checked to", "Facing a bet"].map((text) => el("h3", {}, text));
    const rows = postflop.hands.flatMap(({ label, hole, checked_to, facing_bet }) => [
      el("div", { class: "holding" }, cards(hole), el("span", {}, label)),
      this.#bar(checked_to, { raise: "Bet", call: "Check", fold: "Fold" }),
      this.#bar(facing_bet, { raise: "Raise", call: "Call", fold: "Fold" }),
    ]);
    fill(this.examples, headings, rows);
  }

  /** @param {Play} play @param {Record<string, string>} verbs */
  #bar({ shares, reasons }, verbs) {
    const [likeliest] = Object.keys(shares).sort((a, b) => shares[b] - shares[a]);
    const props = { class: `mix ${likeliest}`, style: { background: stripes(shares) }, title: eachReason(shares, reasons) };
    return el("div", props, `${verbs[likeliest]} ${percent(shares[likeliest])}`);
  }

  /** @returns {Record<string, string>} */
  #verbs() {
    return { all_in: "All-in", raise: "Raise", call: this.spot.facing === "nobody" ? "Limp" : "Call", fold: "Fold" };
  }

  /** @param {number} index */
  #point(index) {
    const cell = this.cells.get((this.pointed = index));
    if (!cell) return fill(this.reason, "Point at a hand to see what it does with it, and why.");
    fill(this.reason, el("b", {}, `${CLASS_NAMES[index]}: ${inWords(cell.shares, this.#verbs())}. `), cell.reason && `${sentence(motive(cell.reason))}.`);
  }

  /** @param {Partial<Preview["spot"]>} change */
  #move(change) {
    Object.assign(this.spot, change);
    if (change.facing) this.#offerChoices();
    this.moved();
  }

  #offerChoices() {
    // The first seat never faces an open, and the big blind never opens.
    const seats = this.spot.facing === "open" ? SEATS.slice(1) : SEATS.slice(0, -1);
    if (!seats.includes(this.spot.position)) this.spot.position = "";
    const positions = { "": "Average", ...Object.fromEntries(seats.map((seat) => [seat, seat])) };
    fill(
      this.choices,
      field("Spot", select(FACING, this.spot.facing, (facing) => this.#move({ facing }))),
      field("Seat", select(positions, this.spot.position, (position) => this.#move({ position }))),
      field("Stack", select(STACKS, this.spot.stack, (stack) => this.#move({ stack }))),
      field("Deck", select({ holdem: "52 cards", shortdeck: "36 cards" }, this.spot.game, (game) => this.#move({ game }))),
    );
  }
}
