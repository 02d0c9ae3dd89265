/** Beside the felt: the latest hands as they go, a list of the finished ones, and who is ahead. */

/** @import { LiveHand, Summary, Table } from "./protocol" */
import { avatar } from "../shared/avatar.js";
import { cards } from "../shared/cards.js";
import { download, el, toast } from "../shared/dom.js";
import { kept } from "./kept.js";
import { ask } from "./link.js";
import { standings } from "./standings.js";
import { story } from "./story.js";
import { list, patch, segments, tool } from "./widgets.js";
import { bigBlindOf, chips, nameOf, signed } from "./words.js";

/** The next deal can come before anyone has read how a hand ended, so the last few stay. */
const HANDS_TOLD = 5;

export class Panel {
  tab = "hand";
  rows = el("div");
  download = el("button", { class: "wide" }, "Download as PHH");
  unplayed = el("p", { class: "muted" }, "Each finished hand can be replayed here, with every bot’s cards and reasons.");
  bodies = {
    hand: el("div", { class: "panel-body" }),
    history: el("div", { class: "panel-body" }, this.unplayed, this.rows, this.download),
    players: el("div", { class: "panel-body" }),
  };
  /** @type {{hand: LiveHand, names: string[]}[]} */
  #told = [];
  /** @type {Summary[]} */
  #history = [];
  #fetched = 0;

  /** @param {{changed(): void, replay(number: number): void}} listener */
  constructor(listener) {
    this.listener = listener;
    const tabs = segments("Panel", { hand: "Action", history: "History", players: "Players" }, this.tab, (tab) => {
      this.tab = tab;
      listener.changed();
    });
    const head = el("header", {}, tabs, tool("close", "Close", () => this.toggle()));
    this.node = el("aside", { class: "side" }, head, Object.values(this.bodies));
  }

  /** On a narrow screen it slides over the felt. */
  toggle() {
    this.node.classList.toggle("open");
  }

  /** @param {Table} table @param {LiveHand | null} hand */
  show(table, hand) {
    for (const [tab, body] of Object.entries(this.bodies)) body.hidden = tab !== this.tab;
    this.#tell(table, hand);
    if (this.tab === "history") this.#showHistory(table);
    if (this.tab !== "players") return;
    patch(this.bodies.players, [table.chairs, table.tournament, kept.bigBlinds], () => (table.tournament ? standings(table) : results(table)));
  }

  /** @param {Table} table @param {LiveHand | null} hand */
  #tell(table, hand) {
    if (hand) {
      const names = hand.players.map(({ name, chair }) => nameOf({ name, bot: table.chairs[chair]?.bot ?? null }));
      this.#told = [...this.#told.filter((told) => told.hand.number !== hand.number), { hand, names }].slice(-HANDS_TOLD);
    }
    if (this.tab !== "hand") return;
    const body = this.bodies.hand;
    const lengths = this.#told.map(({ hand }) => [hand.number, hand.events.length]);
    const build = () => (lengths.length ? this.#told.map(chapter) : el("p", { class: "muted" }, "No hand is being played."));
    if (patch(body, [lengths, kept.bigBlinds], build)) body.scrollTop = body.scrollHeight;
  }

  /** @param {Table} table */
  async #fetchHistory(table) {
    if (this.#fetched === table.hands) return;
    this.#fetched = table.hands;
    this.#history = (await ask(table.id, "/history").catch(toast))?.hands ?? [];
    this.listener.changed();
  }

  /** @param {Table} table */
  #showHistory(table) {
    this.#fetchHistory(table);
    this.unplayed.hidden = this.#history.length > 0;
    this.download.hidden = !this.#history.length;
    this.download.onclick = () => downloadHands(table);
    const rows = list(this.rows, this.#history, ({ number }) =>
      el("button", { class: "past", title: `Replay hand ${number}`, onclick: () => this.listener.replay(number) }),
    );
    this.#history.forEach(({ number, board, hole, won, big_blind }, at) =>
      patch(rows[at], kept.bigBlinds, () => [
        el("span", { class: "muted" }, number),
        cards(hole ?? ""),
        cards(board),
        won !== null && el("b", { class: tone(won) }, signed(won, big_blind)),
      ]),
    );
  }
}

/** @param {Table} table */
export function downloadHands(table) {
  if (!table.hands) return toast("No hand has been finished yet.");
  ask(table.id, "/hands").then((text) => download(`railbird-${table.id.slice(0, 6)}.phhs`, text), toast);
}

/** @param {number} won */
const tone = (won) => (won > 0 ? "good" : won < 0 ? "bad" : "muted");

/** @param {{hand: LiveHand, names: string[]}} told */
function chapter({ hand, names }) {
  return el("section", { class: "chapter" }, el("h2", {}, `Hand ${hand.number}`), story(hand, names));
}

/** @param {Table} table */
function results(table) {
  const sitters = table.chairs.filter((sitter) => sitter !== null).sort((a, b) => b.won - a.won);
  return sitters.map((sitter) =>
    el(
      "div",
      { class: "standing" },
      avatar(sitter.name, sitter),
      el("span", {}, el("bdi", {}, nameOf(sitter)), el("small", {}, `Stack ${chips(sitter.stack, bigBlindOf(table))}`)),
      el("b", { class: tone(sitter.won) }, signed(sitter.won, bigBlindOf(table))),
    ),
  );
}
