/** A hand told line by line. */

/** @import { Hand } from "./protocol" */
import { cards } from "../shared/cards.js";
import { el } from "../shared/dom.js";
import { chips, deed, outcome, signed, verb } from "./words.js";

/** @param {Hand} hand @param {string[]} names By seat. */
export function wins(hand, names) {
  const lines = outcome(hand, names).map(({ line, made }) => el("p", { class: "win" }, line, el("small", {}, made)));
  const { record, setup } = hand;
  if (!record) return lines;
  const beside = record.side_money.flatMap((amount, seat) => (amount ? [`${names[seat]}: ${signed(amount, setup.big_blind, record)} by a cash-out or side bet`] : []));
  if (record.rake) beside.push(`Rake and fees: ${chips(record.rake, setup.big_blind, record)}`);
  return [...lines, ...beside.map((line) => el("p", { class: "win" }, el("small", {}, line)))];
}

/** The boards from one card on: the first, and any that was dealt beside it. @param {Hand} hand */
export function boards({ board, record }, from = 0, to = 5) {
  const all = [board, ...(record?.double_board || to - from === 5 ? (record?.boards ?? []) : [])];
  return el("span", { class: "boards" }, all.map((each) => cards(each.slice(2 * from, 2 * to))));
}

/** The forced bets, and the house's own rules. @param {Hand} hand */
function terms({ setup: { blinds, antes, big_blind }, record }) {
  const posted = blinds.filter(Boolean).sort((a, b) => a - b).map((blind) => chips(blind, big_blind, record));
  const others = { [record?.bomb_pot ? "bomb pot, ante" : "ante"]: Math.max(...antes), cap: record?.cap, "the room adds": record?.dead_money };
  const named = Object.entries(others).map(([name, amount]) => amount && `${name} ${chips(amount, big_blind, record)}`);
  return [posted.join("/"), ...named].filter(Boolean).join(", ");
}

/** A line for the deal, then one for each event. @param {Hand} hand @param {string[]} names By seat. */
export function story(hand, names) {
  const { record, setup } = hand;
  /** @param {number} seat */
  const who = (seat) => el("bdi", { "data-position": record?.positions[seat] }, names[seat]);
  const deal = el("div", { class: "line street" }, el("h3", {}, "Preflop"), el("span", {}, terms(hand)));
  let dealt = 0;
  const lines = hand.events.map((event) => {
    switch (event.event) {
      case "action":
        return el("div", { class: `line ${verb(event)}` }, who(event.seat), el("span", {}, deed(event, setup.big_blind, record)));
      case "board":
        return el("div", { class: "line street" }, el("h3", {}, event.street), boards(hand, dealt, (dealt += event.cards.length / 2)));
      case "show":
        return el("div", { class: "line" }, who(event.seat), el("span", {}, "shows ", cards(event.cards)));
      case "muck":
        return el("div", { class: "line fold" }, who(event.seat), el("span", {}, "mucks"));
      case "end":
        return el("div", { class: "line end" }, Boolean(record?.boards.length) && boards(hand), wins(hand, names));
    }
  });
  return [deal, ...lines];
}
