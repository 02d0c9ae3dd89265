/** Amounts, names and actions as a player would say them. */

/** @import { Acted, Hand, Options, Recorded, Sitter, Table } from "./protocol" */
import { capital, count, money, titled } from "../shared/words.js";
import { kept } from "./kept.js";

/**
 * In chips or a record's own money, or in big blinds for those who prefer them.
 * @param {number} amount @param {number} bigBlind @param {Recorded} [record]
 */
export function chips(amount, bigBlind, record) {
  if (kept.bigBlinds) return `${count(Math.round((10 * amount) / bigBlind) / 10)} bb`;
  return record ? money(amount * record.unit, record.currency, 8) : count(amount);
}

/** NaN unless it is a plain number. A comma groups thousands (1,500) or else is a point (22,5). @param {string} text */
export function readNumber(text) {
  const typed = text.trim();
  const plain = /^[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(typed) ? typed.replaceAll(",", "") : typed.replace(",", ".");
  return /^[\d.]+$/.test(plain) ? Number(plain) : NaN;
}

/** @param {number} amount @param {number} bigBlind @param {Recorded} [record] */
export function signed(amount, bigBlind, record) {
  return (amount > 0 ? "+" : amount < 0 ? "−" : "") + chips(Math.abs(amount), bigBlind, record);
}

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
  if (acted.all_in && acted.action !== "fold") return "all-in";
  return acted.action === "raise" && !acted.raises && acted.street !== "preflop" ? "bet" : acted.action;
}

/** What follows a name: `raises to 60`. @param {Acted} acted @param {number} bigBlind @param {Recorded} [record] */
export function deed(acted, bigBlind, record) {
  const [to, paid] = [acted.to, acted.paid].map((amount) => chips(amount, bigBlind, record));
  const said = {
    fold: "folds",
    check: "checks",
    call: `calls ${paid}`,
    bet: `bets ${to}`,
    raise: `raises to ${to}`,
    "all-in": acted.action === "call" ? `calls ${paid}, all-in` : `is all-in for ${to}`,
  };
  return said[verb(acted)];
}

/** Who won what, and with which hand. Pots with the same winners count as one. @param {Hand} hand @param {string[]} names By seat. */
export function outcome(hand, names) {
  const showdown = hand.players.filter((player) => !player.folded).length > 1;
  if (hand.result && !hand.pots.length) {
    return [{ line: `${names[hand.players.findIndex((player) => !player.folded)]} gets a walk`, made: "" }];
  }
  if (hand.record) return awards(hand, hand.record, names, showdown);
  /** @type {{seats: number[], amount: number}[]} */
  const wins = [];
  hand.result?.winners.forEach((seats, pot) => {
    if (`${wins.at(-1)?.seats}` !== `${seats}`) wins.push({ seats, amount: 0 });
    wins[wins.length - 1].amount += hand.pots[pot].amount;
  });
  return wins.map(({ seats, amount }, at) => {
    const who = `${seats.map((seat) => names[seat]).join(" and ")} ${seats.length > 1 ? "split" : "wins"}`;
    const made = showdown ? capital(hand.players[seats[0]].made ?? "") : "";
    return { line: `${who} ${at ? "a side pot of " : ""}${chips(amount, hand.setup.big_blind)}`, made };
  });
}

/**
 * A record gives what each player collected, after rake and over every board, and not who won which pot.
 * @param {Hand} hand @param {Recorded} record @param {string[]} names @param {boolean} showdown
 */
function awards({ result, players, setup }, record, names, showdown) {
  if (!result) return [];
  if (!record.settled) return [{ line: "The record does not say who won", made: "" }];
  const winners = result.collected.map((amount, seat) => ({ amount, seat })).filter(({ amount }) => amount > 0);
  return winners.sort((a, b) => b.amount - a.amount).map(({ amount, seat }) => ({
    line: `${names[seat]} wins ${chips(amount, setup.big_blind, record)}`,
    made: showdown ? capital(players[seat].made ?? "") : "",
  }));
}

/** @param {number} index @param {number} pots */
export const potName = (index, pots) => (index ? `Side pot${pots > 2 ? ` ${index}` : ""}` : "Main pot");
