/** What one player won: the figures, the graph, and tables by stakes, seat and date. */

/** @import { Account, Contents, Curves, Results, Won } from "./answers" */
/** @import { Query } from "./api.js" */
import { note, panel, segments, tile } from "../bench/controls.js";
import { Chart, colour } from "../bench/plot.js";
import { estimate, signed } from "../bench/words.js";
import { el } from "../shared/dom.js";
import { count, money, plural, roomName } from "../shared/words.js";
import { conditions, go, here, link } from "./address.js";
import { askLibrary } from "./api.js";
import { playerChoices } from "./picker.js";
import { bigBlinds, signedBigBlinds, signedMoney, stakesName, tinted } from "./words.js";

/** Each curve's name and colour. The last is drawn on top. @type {[keyof Curves, string, string][]} */
const CURVES = [["non_showdown", "Non-showdown", "red"], ["showdown", "Showdown", "blue"], ["expected", "All-in value", "orange"], ["total", "Total", "green"]];
const chart = new Chart("Winnings, hand by hand", 360);

export async function resultsView() {
  const { player, by, account: key } = here();
  if (!player) {
    /** @type {Contents} */
    const { players } = await askLibrary("", { ...conditions(), limit: 24 });
    return () => [panel("Choose a player", null, players.length ? el("div", { class: "picks" }, playerChoices(players)) : note("No named player has such a hand."))];
  }
  /** @type {Results} */
  const { accounts, unsettled } = await askLibrary("/results", { ...conditions(), by });
  const account = accounts.find((each) => keyOf(each) === key) ?? accounts[0];
  const left = unsettled > 0 && note(`Left out: ${plural(unsettled, "hand")} whose record does not say who won.`);
  return () => (account ? [accounts.length > 1 && chooser(accounts, account), ...accountPanels(account), left] : [el("div", { class: "panel empty" }, "No finished hand matches these filters.", left)]);
}

/** @param {Account} account */
const keyOf = ({ name, room, currency, tournament }) => [name, room, tournament ? "tournaments" : "cash", currency].filter(Boolean).join(" ");

/** @param {Account[]} accounts @param {Account} chosen */
function chooser(accounts, chosen) {
  const links = accounts.map((account) => {
    const { name, room, currency, tournament, hands } = account;
    const whose = [accounts.some((other) => other.name !== name) && name, accounts.some((other) => other.room !== room) && roomName(room)];
    const label = [...whose, tournament ? "Tournaments" : `Cash, ${currency ?? "chips"}`].filter(Boolean).join(" · ");
    return link({ account: keyOf(account) }, { class: "button", "aria-current": account === chosen && "true" }, label, el("small", { class: "muted" }, count(hands)));
  });
  return el("nav", { class: "row accounts", "aria-label": "Accounts" }, links, note("These are never added together."));
}

/** @param {Account} account */
function accountPanels(account) {
  const { currency, graph } = account;
  const curves = (here().unit !== "bb" && graph.money) || graph.bb;
  const inMoney = curves !== graph.bb;
  // An expected value has fractions even where only whole chips are played.
  const whole = !currency && graph.money?.total.every(Number.isInteger);
  /** @param {number} amount */
  const write = (amount) => (inMoney ? signedMoney(whole ? Math.round(amount) : amount, currency) : signedBigBlinds(amount));
  /** The real and the expected. @param {Won} won */
  const amounts = (won) => (inMoney ? [won.net ?? 0, won.all_in_net ?? 0] : [won.bb, won.all_in_bb]);
  /** @param {Won} won */
  const nets = (won) => amounts(won).map(write);
  const units = graph.money ? segments({ money: currency ?? "Chips", bb: "Big blinds" }, inMoney ? "money" : "bb", (unit) => go({ unit })) : note("Chips of different tournaments do not add up.");
  const legend = CURVES.toReversed().map(([key, name, shade]) => el("span", {}, el("i", { style: { background: colour(shade) } }), `${name} `, el("b", {}, write(curves[key].at(-1) ?? 0))));
  const traces = CURVES.map(([key, name, shade]) => ({
    ...{ mode: "lines", name, x: graph.hands, y: curves[key], line: { color: colour(shade), width: key === "total" ? 2.4 : 1.4 } },
    ...{ text: curves[key].map(write), hovertemplate: "%{text}" },
  }));
  chart.draw(traces, { hovermode: "x unified", xaxis: { title: "Hands", tickformat: ",d", ...(account.hands < 10 && { dtick: 1 }) }, yaxis: { title: inMoney ? (currency ?? "Chips") : "Big blinds" } });

  const period = { 4: "year", 7: "month" }[account.by_date.at(-1)?.date?.length ?? 0] ?? "day";
  const periods = segments({ day: "Day", month: "Month", year: "Year" }, period, (by) => go({ by }));
  // A row stays in its account, even where the others have no such hands.
  const own = { account: keyOf(account) };
  const tables = [
    panel("By stakes", null, table("Stakes", nets, account.by_stakes.map((row) => [stakesName(row.stakes), { ...own, stakes: row.stakes }, row]))),
    panel("By seat", null, table("Seat", nets, account.by_seat.map((row) => [row.seat, { ...own, seat: row.seat }, row]))),
    panel("By date", periods, table("Date", nets, account.by_date.toReversed().map((row) => [row.date ?? "Undated", row.date ? { ...own, ...span(row.date) } : null, row]))),
  ];
  const [net, expected] = amounts(account);
  return [figures(account, [net, expected, net - expected].map(write), inMoney), panel("Winnings", units, chart.node, el("div", { class: "legend" }, legend)), el("div", { class: "splits" }, tables)];
}

/** @param {Account} account @param {string[]} amounts @param {boolean} inMoney */
function figures(account, [net, expected, luck], inMoney) {
  const { currency, bb_per_100: rate, ci95 } = account;
  const [rake, contributed] = inMoney ? [account.rake ?? 0, account.rake_contributed ?? 0] : [account.rake_bb, account.rake_contributed_bb];
  /** @param {number} amount */
  const write = (amount) => (inMoney ? money(amount, currency) : bigBlinds(amount));
  const tiles = [
    tile("Net", tinted(net), plural(account.hands, "hand")),
    tile("bb/100", estimate(rate, ci95), ci95 === null ? "too few hands for an interval" : `95%: ${signed(rate - ci95)} to ${signed(rate + ci95)}`),
    tile("All-in value", tinted(expected), `${signed(account.all_in_bb_per_100)} bb/100; luck of ${luck} in ${plural(account.all_ins, "all-in")}`),
    tile("Rake", write(rake), contributed ? `from pots won; ${write(contributed)} contributed` : undefined),
  ];
  return el("div", { class: "tiles totals" }, tiles);
}

/** A day, month or year as conditions. @param {string} date */
function span(date) {
  const [year, month] = date.split("-").map(Number);
  const last = date.length === 10 ? date : new Date(Date.UTC(year, month ?? 12, 0)).toISOString().slice(0, 10);
  return { since: `${date}-01-01`.slice(0, 10), until: last, by: null };
}

/** @param {string} heading @param {(won: Won) => string[]} nets @param {[string, Query | null, Won][]} rows Each with its label, and the filter that a click sets. */
function table(heading, nets, rows) {
  const head = el("tr", {}, [heading, "Hands", "Net", "All-in value", "bb/100"].map((text) => el("th", {}, text)));
  const body = rows.map(([label, changes, won]) => {
    const rate = [signed(won.bb_per_100), won.ci95 !== null && el("small", { class: "muted" }, ` ±\u00a0${count(Math.round(won.ci95))}`)];
    const cells = [changes ? link(changes, {}, label) : label, count(won.hands), ...nets(won).map(tinted), rate];
    return el("tr", changes ? { class: "leads", onclick: () => go(changes) } : {}, cells.map((cell) => el("td", {}, cell)));
  });
  return el("div", { class: "scroll" }, el("table", {}, el("thead", {}, head), el("tbody", {}, body)));
}
