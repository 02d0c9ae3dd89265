/** Beside the felt: the hand so far, the hands before it, and who is ahead. */

/** @import { LiveHand, Summary, Table } from "./protocol" */
import { avatar } from "../shared/avatar.js";
import { cards } from "../shared/cards.js";
import { download, el, toast } from "../shared/dom.js";
import { kept } from "./kept.js";
import { ask } from "./link.js";
import { standings } from "./standings.js";
import { story } from "./story.js";
import { patch, segments, tool } from "./widgets.js";
import { bigBlindOf, chips, nameOf, signed } from "./words.js";

export class Panel {
  tab = "hand";
  body = el("div", { class: "panel-body" });
  /** @type {Summary[]} */
  #history = [];
  #fetched = 0;

  /** @param {{changed(): void, replay(number: number): void}} listener */
  constructor(listener) {
    this.listener = listener;
    const tabs = segments("Panel", { hand: "This hand", history: "History", players: "Players" }, this.tab, (tab) => {
      this.tab = tab;
      listener.changed();
    });
    const head = el("header", {}, tabs, tool("close", "Close", () => this.toggle()));
    this.node = el("aside", { class: "side" }, head, this.body);
  }

  /** On a narrow screen it slides over the felt. */
  toggle() {
    this.node.classList.toggle("open");
  }

  /** @param {Table} table @param {LiveHand | null} hand */
  show(table, hand) {
    const { bigBlinds } = kept;
    if (this.tab === "players") {
      patch(this.body, [table.chairs, table.tournament, bigBlinds], () => (table.tournament ? standings(table) : results(table)));
    } else if (this.tab === "history") {
      this.#fetchHistory(table);
      patch(this.body, [this.#history[0] ?? "none", bigBlinds], () => this.#historyRows(table));
    } else if (patch(this.body, [hand?.number, hand?.events.length, bigBlinds], () => told(table, hand))) {
      this.body.scrollTop = this.body.scrollHeight;
    }
  }

  /** @param {Table} table */
  async #fetchHistory(table) {
    if (this.#fetched === table.hands) return;
    this.#fetched = table.hands;
    this.#history = (await ask(table.id, "/history").catch(toast))?.hands ?? [];
    this.listener.changed();
  }

  /** @param {Table} table */
  #historyRows(table) {
    if (!this.#history.length) return el("p", { class: "muted" }, "Each finished hand can be replayed here, with every bot’s cards and reasons.");
    const rows = this.#history.map(({ number, board, hole, won, big_blind }) =>
      el(
        "button",
        { class: "past", title: `Replay hand ${number}`, onclick: () => this.listener.replay(number) },
        el("span", { class: "muted" }, number),
        cards(hole ?? ""),
        cards(board),
        won !== null && el("b", { class: tone(won) }, signed(won, big_blind)),
      ),
    );
    return [...rows, el("button", { class: "wide", onclick: () => downloadHands(table) }, "Download as PHH")];
  }
}

/** @param {Table} table */
export function downloadHands(table) {
  if (!table.hands) return toast("No hand has been finished yet.");
  ask(table.id, "/hands").then((text) => download(`railbird-${table.id.slice(0, 6)}.phhs`, text), toast);
}

/** @param {number} won */
const tone = (won) => (won > 0 ? "good" : won < 0 ? "bad" : "muted");

/** @param {Table} table @param {LiveHand | null} hand */
function told(table, hand) {
  if (!hand) return el("p", { class: "muted" }, "No hand is being played.");
  return story(hand, hand.players.map(({ name, chair }) => nameOf({ name, bot: table.chairs[chair]?.bot ?? null })));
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
