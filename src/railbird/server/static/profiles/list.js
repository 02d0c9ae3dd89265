/** Everyone observed, as a table that can be searched and sorted. */

import { note, portrait, select } from "../bench/controls.js";
import { inTurn } from "../bench/jobs.js";
import { statText } from "../bench/words.js";
import { count, GAMES, plural, STATISTICS } from "../shared/words.js";
import { api } from "../shared/api.js";
import { el, fill } from "../shared/dom.js";
import { FEW_CHANCES, rateOf, stakesText } from "./counts.js";

/** @typedef {import("./counts.js").Player} Player */
/** @typedef {{players: Player[], total: number, pools: {stakes: string, stats: import("./counts.js").Counts}[]}} Listing */

const COLUMNS = ["vpip", "pfr", "af", "wtsd"];
const PAGE = 100;

/** Where a player's profile is, within this page. @param {{stakes: string, name: string}} player */
export function addressOf({ stakes, name }) {
  return `#${new URLSearchParams({ stakes, name })}`;
}

export class PlayerList {
  constructor() {
    /** @type {Listing} */
    this.everyone = { players: [], total: 0, pools: [] };
    /** The server's answer to `query`. */
    this.matches = this.everyone;
    this.query = this.failure = "";
    this.shown = PAGE;
    this.order = { key: "hands", sign: -1 };
    this.stakes = this.marked = "";
    this.search = el("input", { type: "search", placeholder: "Find a player", "aria-label": "Find a player", maxlength: 1000, oninput: () => this.#narrow() });
    this.filters = el("div", { class: "filters" });
    this.rows = el("div", { class: "rows" });
    this.node = el("section", { class: "panel players" }, this.filters, this.rows);
  }

  /** @param {Listing} everyone */
  show(everyone) {
    Object.assign(this, { everyone, matches: everyone, query: "" });
    const all = everyone.pools.map(({ stakes }) => stakes);
    if (!all.includes(this.stakes)) this.stakes = "";
    const options = { "": "All stakes", ...Object.fromEntries(all.map((stakes) => [stakes, stakesText(stakes)])) };
    const menu = select(options, this.stakes, (stakes) => ((this.stakes = stakes), this.#narrow()));
    menu.ariaLabel = "Stakes";
    fill(this.filters, this.search, all.length > 1 && menu);
    this.#narrow();
  }

  /** @param {string} address */
  mark(address) {
    this.marked = address;
    for (const row of this.rows.querySelectorAll("tbody tr")) {
      row.classList.toggle("chosen", row.querySelector("a")?.getAttribute("href") === address);
    }
  }

  /** What only the server can answer, because the page does not hold everyone. */
  #wantedQuery() {
    const [search, stakes] = [this.search.value.trim(), this.stakes];
    return this.everyone.total > this.everyone.players.length && (search || stakes) ? String(new URLSearchParams({ search, stakes })) : "";
  }

  #narrow() {
    this.failure = "";
    this.#draw();
    this.#ask();
  }

  /** Each question costs the server a pass over its files. */
  #ask = inTurn(async () => {
    const [query, everyone] = [this.#wantedQuery(), this.everyone];
    if (query === this.query) return;
    try {
      const matches = query ? await api(`/v1/profiles?${query}`) : everyone;
      if (everyone === this.everyone) Object.assign(this, { matches, query });
    } catch (error) {
      this.failure = /** @type {Error} */ (error).message;
    }
    this.#draw();
  });

  #draw() {
    const { players, total } = this.matches;
    const unanswered = this.query !== this.#wantedQuery();
    const [wanted, { key, sign }] = [this.search.value.trim().toLowerCase(), this.order];
    /** @param {Player} player */
    const figure = (player) => (key === "hands" ? player.hands : (rateOf(player.stats[key]) ?? -1));
    const found = players
      .filter(({ name, stakes }) => name.toLowerCase().includes(wanted) && [stakes, ""].includes(this.stakes))
      .sort((a, b) => sign * (key === "name" ? a.name.localeCompare(b.name) : figure(a) - figure(b)));
    const headings = [["name", "Player"], ["hands", "Hands"], ...COLUMNS.map((key) => [key, STATISTICS[key][0]])];
    const head = el("thead", {}, el("tr", {}, headings.map(([key, label]) => this.#heading(key, label))));
    const more = el("button", { class: "quiet", onclick: () => ((this.shown += PAGE), this.#draw()) }, `Show more of ${count(found.length)}`);
    fill(
      this.rows,
      el("table", {}, head, el("tbody", {}, found.slice(0, this.shown).map((player) => this.#row(player)))),
      found.length > this.shown && more,
      unanswered ? note(this.failure || "Searching…") : !found.length && note("Nobody has such a name."),
      !unanswered && total > players.length && note(`These are the ${count(players.length)} with the most hands, of ${plural(total, "player")}. Search finds the others too.`),
    );
    this.mark(this.marked);
  }

  /** @param {string} key @param {string} label */
  #heading(key, label) {
    const sorted = this.order.key === key;
    const onclick = () => {
      this.order = { key, sign: sorted ? -this.order.sign : key === "name" ? 1 : -1 };
      this.#draw();
    };
    const props = { "aria-sort": sorted && (this.order.sign > 0 ? "ascending" : "descending"), title: STATISTICS[key]?.[1] };
    return el("th", props, el("button", { onclick }, label));
  }

  /** @param {Player} player */
  #row(player) {
    const { name, type, stakes, hands, stats } = player;
    const about = [!this.stakes && stakesText(stakes).replace(`${GAMES.holdem} `, ""), type !== "unknown" && type].filter(Boolean).join(" · ");
    const words = el("span", {}, el("b", { class: "ellipsis" }, name), el("small", { class: "ellipsis" }, about));
    const figures = COLUMNS.map((key) =>
      el("td", { class: stats[key][1] < FEW_CHANCES && "thin", title: `${stats[key][0]} / ${stats[key][1]}` }, statText(key, rateOf(stats[key]))),
    );
    const link = el("a", { href: addressOf(player) }, portrait(name, 32, false), words);
    return el("tr", { onclick: () => (location.hash = addressOf(player)) }, el("td", {}, link), el("td", {}, count(hands)), figures);
  }
}
