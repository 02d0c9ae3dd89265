/** A hand told line by line. */

/** @import { Hand } from "./protocol" */
import { cards } from "../shared/cards.js";
import { el } from "../shared/dom.js";
import { chips, deed, outcome, verb } from "./words.js";

/** @param {Hand} hand @param {string[]} names By seat. */
export function wins(hand, names) {
  return outcome(hand, names).map(({ line, made }) => el("p", { class: "win" }, line, el("small", {}, made)));
}

/** A line for the deal, then one for each event. @param {Hand} hand @param {string[]} names By seat. */
export function story(hand, names) {
  const { blinds, antes, big_blind } = hand.setup;
  /** @param {number} seat */
  const who = (seat) => el("bdi", {}, names[seat]);
  const posted = blinds.filter(Boolean).sort((a, b) => a - b).map((blind) => chips(blind, big_blind));
  const ante = Math.max(...antes) ? `, ante ${chips(Math.max(...antes), big_blind)}` : "";
  const deal = el("div", { class: "line street" }, el("h3", {}, "Preflop"), el("span", {}, posted.join("/") + ante));
  const lines = hand.events.map((event) => {
    switch (event.event) {
      case "action":
        return el("div", { class: `line ${verb(event)}` }, who(event.seat), el("span", {}, deed(event, big_blind)));
      case "board":
        return el("div", { class: "line street" }, el("h3", {}, event.street), cards(event.cards));
      case "show":
        return el("div", { class: "line" }, who(event.seat), el("span", {}, "shows ", cards(event.cards)));
      case "end":
        return el("div", { class: "line end" }, wins(hand, names));
    }
  });
  return [deal, ...lines];
}
