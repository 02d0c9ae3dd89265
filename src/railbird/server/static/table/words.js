/** Amounts, names and actions as a player would say them. */

/** @import { Acted, Hand, Options, Sitter, Table } from "./protocol" */
import { count, titled } from "../shared/words.js";
import { kept } from "./kept.js";

/** In chips, or in big blinds for those who prefer them. @param {number} amount @param {number} bigBlind */
export function chips(amount, bigBlind) {
  return kept.bigBlinds ? `${count(Math.round((10 * amount) / bigBlind) / 10)} bb` : count(amount);
}

/** NaN unless it is a plain number. A comma groups thousands (1,500) or else is a point (22,5). @param {string} text */
export function readNumber(text) {
  const typed = text.trim();
  const plain = /^[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(typed) ? typed.replaceAll(",", "") : typed.replace(",", ".");
  return /^[\d.]+$/.test(plain) ? Number(plain) : NaN;
}

/** @param {number} amount @param {number} bigBlind */
export function signed(amount, bigBlind) {
  return (amount > 0 ? "+" : amount < 0 ? "−" : "") + chips(Math.abs(amount), bigBlind);
}

/** @param {string} text */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} place At most 9. */
export const ordinal = (place) => place + (["st", "nd", "rd"][place - 1] ?? "th");

/** @param {Pick<Sitter, "name" | "bot">} sitter */
export const nameOf = ({ name, bot }) => (bot ? titled(name) : name);

/** @param {Table} table */
export const bigBlindOf = (table) => (table.tournament ?? table.options).big_blind;

/** @param {Pick<Options, "small_blind" | "big_blind" | "ante"> & {button_blind?: boolean}} level */
export function stakes({ small_blind, big_blind, ante, button_blind }) {
  if (button_blind) return `ante ${count(ante)}, button ${count(big_blind)}`;
  return `${count(small_blind)}/${count(big_blind)}${ante ? `, ante ${count(ante)}` : ""}`;
}

/** One word, for a seat's tag. @param {Acted} acted */
export function verb(acted) {
  if (acted.all_in) return "all-in";
  return acted.action === "raise" && !acted.raises && acted.street !== "preflop" ? "bet" : acted.action;
}

/** What follows a name: `raises to 60`. @param {Acted} acted @param {number} bigBlind */
export function deed(acted, bigBlind) {
  const to = chips(acted.to, bigBlind);
  const said = {
    fold: "folds",
    check: "checks",
    call: `calls ${chips(acted.paid, bigBlind)}`,
    bet: `bets ${to}`,
    raise: `raises to ${to}`,
    "all-in": acted.action === "call" ? `calls ${chips(acted.paid, bigBlind)}, all-in` : `is all-in for ${to}`,
  };
  return said[verb(acted)];
}

/** Who won what, and with which hand. Pots with the same winners count as one. @param {Hand} hand @param {string[]} names By seat. */
export function outcome(hand, names) {
  const showdown = hand.players.filter((player) => !player.folded).length > 1;
  if (hand.result && !hand.pots.length) {
    return [{ line: `${names[hand.players.findIndex((player) => !player.folded)]} gets a walk`, made: "" }];
  }
  /** @type {{seats: number[], amount: number}[]} */
  const wins = [];
  hand.result?.winners.forEach((seats, pot) => {
    if (`${wins.at(-1)?.seats}` !== `${seats}`) wins.push({ seats, amount: 0 });
    wins[wins.length - 1].amount += hand.pots[pot].amount;
  });
  return wins.map(({ seats, amount }, at) => {
    const who = `${seats.map((seat) => names[seat]).join(" and ")} ${seats.length > 1 ? "split" : "wins"}`;
    const made = showdown ? sentence(hand.players[seats[0]].made ?? "") : "";
    return { line: `${who} ${at ? "a side pot of " : ""}${chips(amount, hand.setup.big_blind)}`, made };
  });
}

/** @param {number} index @param {number} pots */
export const potName = (index, pots) => (index ? `Side pot${pots > 2 ? ` ${index}` : ""}` : "Main pot");
