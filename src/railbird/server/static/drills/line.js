/** The betting so far, a street to a line, so that a whole hand fits on a phone. */

/** @import { Acted } from "../table/protocol" */
/** @import { Spot } from "./answers" */
import { el } from "../shared/dom.js";
import { verb } from "../table/words.js";
import { size } from "./words.js";

const STREETS = ["preflop", "flop", "turn", "river"];

/** @param {Spot} spot */
export function lineOf({ hand, seat }) {
  const actions = hand.events.filter((event) => event.event === "action");
  /** @param {Acted} acted @param {number} at */
  const told = (acted, at) => {
    const own = acted.seat === seat;
    const word = acted.action === "call" && !acted.raises && acted.street === "preflop" ? "limp" : verb(acted);
    const does = word === "all-in" ? (own ? "are all-in" : "is all-in") : own ? word : `${word}s`;
    const amount = acted.action === "raise" ? `${word === "raise" ? " to" : word === "all-in" ? " for" : ""} ${size(acted.to / hand.setup.big_blind)}` : "";
    return el("span", { class: acted.action }, `${own ? (at ? "you" : "You") : hand.players[acted.seat].name} ${does}${amount}`);
  };
  /** The felt shows who folded without playing. @param {Acted} acted */
  const matters = (acted) => acted.action !== "fold" || actions.some((other) => other.seat === acted.seat && other !== acted);
  const lines = STREETS.slice(0, STREETS.indexOf(hand.street) + 1).map((street) => {
    const played = actions.filter((acted) => acted.street === street && matters(acted));
    const nothing = street === "preflop" && actions.length ? "Folded to you" : "You are first to act";
    return [el("dt", {}, street), el("dd", {}, played.length ? played.map(told) : el("span", { class: "muted" }, nothing))];
  });
  return lines.flat();
}
