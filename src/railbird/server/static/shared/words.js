/** The words that every page uses for games, bots, counts and statistics. */

/** Each statistic's short name, and what it counts. @type {Record<string, [string, string]>} */
export const STATISTICS = {
  vpip: ["VPIP", "Pays to play before the flop"],
  pfr: ["PFR", "Raises before the flop"],
  three_bet: ["3-bet", "Re-raises an open"],
  af: ["AF", "Postflop bets and raises per call"],
  wtsd: ["WTSD", "Reaches showdown from the flop"],
  cbet: ["C-bet", "Bets the flop as the raiser"],
  fold_to_cbet: ["Fold to c-bet", "Folds to the raiser's flop bet"],
  fold_to_bet: ["Fold to bet", "Folds to any postflop bet"],
};

export const GAMES = { holdem: "Hold’em", omaha: "Omaha", shortdeck: "Short deck" };

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** A bot's name as a title: `church_mouse` is Church Mouse, and `g48` stays as it is. @param {string} name */
export function titled(name) {
  if (/^(g\d|gen\d|cash_nl)/.test(name)) return name;
  return name.replaceAll("_", " ").replace(/(^| )[a-z]/g, (letter) => letter.toUpperCase());
}

/** A filter says `none` for the hands that name no room. @param {string} room */
export const roomName = (room) => (room && room !== "none" ? room : "Unnamed room");

/** @param {number} number */
export function count(number) {
  return number.toLocaleString("en");
}

/** @type {Record<string, string>} */
const SIGNS = { USD: "$", EUR: "€", GBP: "£", INR: "₹", CNY: "¥", USDT: "₮" };

/** As `$0.25`, `$3` or `1,500`. @param {number} amount Not negative. @param {string | null} currency @param {number} [digits] At most. */
export function money(amount, currency, digits = 2) {
  const rounded = Number(amount.toFixed(digits));
  const figure = rounded.toLocaleString("en", { minimumFractionDigits: rounded % 1 ? 2 : 0, maximumFractionDigits: digits });
  return !currency ? figure : currency in SIGNS ? SIGNS[currency] + figure : `${figure}\u00a0${currency}`;
}

/** @param {number} number @param {string} noun */
export function plural(number, noun) {
  return `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/** A bot's reason, without the hand's name that leads it. @param {string} reason */
export const motive = (reason) => reason.replace(/^[^:]*: /, "");
