/** What a solution comes to: its values, the exploit's gain and risk, and the best line. */

/** @import { Advice, Bot, Solution } from "./answers" */
import { action, confirmed, field, note, panel, select, tile } from "../bench/controls.js";
import { token, urlOf } from "../shared/api.js";
import { secretsHeader } from "../table/kept.js";
import { api } from "./api.js";
import { cards } from "../shared/cards.js";
import { download, el } from "../shared/dom.js";
import { count, titled } from "../shared/words.js";
import { linkTo, stepOf } from "./walk.js";
import { amount, botOptions, share, trustDial } from "./words.js";

const FINEST_TARGET = 0.01;

/** @typedef {(asked: object) => Promise<void>} Further */

/** @param {Solution} solution @param {Bot[]} bots @param {Further} further */
export function overview(solution, bots, further) {
  const { id, players, ev, exploitability_percent: left } = solution;
  const address = `/v1/solutions/${id}`;
  const target = Math.max(FINEST_TARGET, Math.min(0.5, Number((left / 4).toPrecision(1))));
  const save = async () => {
    const response = await fetch(urlOf(`${address}/file`), { headers: { ...secretsHeader(), ...(token && { authorization: `Bearer ${token}` }) } });
    if (!response.ok) throw new Error("The solution is no longer on the server.");
    download(`solution-${id}.npz`, await response.blob());
  };
  const remove = async () => {
    if (!(await confirmed("Delete this solution?", "It can be solved again.", "Delete"))) return;
    await api(address, { method: "DELETE" });
    location.hash = "new";
  };
  const buttons = [left > FINEST_TARGET && action(`Solve to ${target}%`, () => further({ target })), action("Download", save, "quiet"), action("Delete", remove, "quiet")];
  const worth = solution.unit === "prizes" ? "prize equity" : "EV";
  const tiles = [
    ...players.map(({ name, stack }, at) => tile(`${name}: ${worth}`, amount(ev[at], solution), `${count(stack)} behind`)),
    tile("Exploitability", `${left.toFixed(2)}%`, "of the pot"),
    tile("Iterations", count(solution.iterations), `${solution.seconds.toFixed(1)} s in all`),
  ];
  const controls = lockControls(solution, bots, further);
  const sizes = note(`Bets: ${solution.bet || "none"}. Raises: ${solution.raise || "none"}${solution.max_raises === null ? "" : `, at most ${solution.max_raises} a street`}.`);
  return [
    el("header", { class: "masthead" }, el("h1", { class: "row" }, cards(solution.board), `Pot ${count(solution.pot)}`), el("div", { class: "row" }, buttons)),
    el("div", { class: "columns" }, panel("At equilibrium", null, el("div", { class: "tiles" }, tiles), sizes, solution.exploit ? controls : bestLines(solution)), lockPanel(solution, controls)),
  ];
}

/** @param {Solution} solution @param {Bot[]} bots @param {Further} further */
function lockControls(solution, bots, further) {
  const { exploit, players } = solution;
  const unknown = players.findLast(({ hole }) => !hole) ?? players[1];
  const seat = select(Object.fromEntries(players.map(({ side, name }) => [side, name])), exploit?.locked ?? unknown.side);
  const current = exploit?.whole_seat ? exploit.lock : "";
  const bot = el("select", { name: "bot" }, botOptions(bots, solution.game, current, exploit && !current ? "The locked node" : "Choose a bot"));
  const trust = trustDial(exploit?.trust ?? 1);
  const ask = () => {
    const same = exploit && bot.value === current && (!current || seat.value === exploit.locked);
    if (!same && !bot.value) throw new Error("Choose the bot that takes the seat.");
    return further({ trust: trust.input.valueAsNumber, ...(!same && { lock: bot.value, seat: seat.value }) });
  };
  return el("div", { class: "locking" }, field("Lock a seat", seat), field("To", bot), trust.node, action("Exploit it", ask, "primary"));
}

/** @param {Solution} solution @param {HTMLElement} controls */
function lockPanel(solution, controls) {
  const { exploit, players } = solution;
  if (!exploit) return panel("Against a real opponent", null, note("Lock a seat to a bot or a clone, to see the best answer to it and what that answer risks."), controls);
  const tiles = [
    tile("Gains", amount(exploit.gain, solution), `${exploit.gain_percent.toFixed(1)}% of the pot`, "Over the equilibrium strategy, against this lock"),
    tile("Risks", amount(exploit.risk, solution), `${exploit.risk_percent.toFixed(1)}% of the pot`, "What it loses beyond equilibrium, if the lock is as wrong as can be"),
    tile("Against the lock", amount(exploit.ev, solution), `equilibrium: ${amount(exploit.equilibrium_ev, solution)}`),
    tile("At worst", amount(exploit.worst_ev, solution), `equilibrium: ${amount(exploit.equilibrium_worst_ev, solution)}`),
  ];
  const hero = players.find(({ side }) => side !== exploit.locked)?.name;
  return panel(`${hero} against ${exploit.whole_seat ? titled(exploit.lock) : "a locked node"}`, null, el("div", { class: "tiles" }, tiles), !exploit.whole_seat && note(exploit.lock), bestLines(solution));
}

/** @param {Solution} solution */
const bestLines = (solution) => solution.advice.map((advice) => bestLine(advice, solution));

/** @param {Advice} advice @param {Solution} solution */
function bestLine({ hole, best_line: steps }, { id, players }) {
  const links = steps.map(({ player, label, chance }, at) => {
    const before = steps.slice(0, at + Number(player === null)).map(({ step }) => step);
    return el("a", { href: linkTo(id, before) }, player !== null && el("small", {}, el("bdi", {}, players[player].name), ` ${share(chance)}`), stepOf(label));
  });
  return el("div", { class: "stack best-line" }, el("h3", { class: "row" }, cards(hole), "The best line"), el("nav", { class: "crumbs", "aria-label": "The best line" }, links));
}
