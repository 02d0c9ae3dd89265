/** The bots to choose from. */

/** @import { Bot, Game } from "./protocol" */
import { avatar } from "../shared/avatar.js";
import { el, percent } from "../shared/dom.js";
import { GAMES, titled } from "../shared/words.js";
import { list, patch, segments } from "./widgets.js";

const SHELVES = { cast: "The cast", preset: "Engines", style: "Styles", saved: "Yours" };

export class Gallery {
  grid = el("div", { class: "gallery" });
  /** @type {string[]} */
  #chosen = [];
  /** @type {Game} */
  #game = "holdem";

  /** @param {Bot[]} bots @param {(bot: string) => void} onpick @param {Bot["kind"]} [shelf] */
  constructor(bots, onpick, shelf = "cast") {
    this.bots = bots;
    this.onpick = onpick;
    this.shelf = shelf;
    this.tabs = segments("Kind of opponent", SHELVES, shelf, (kind) => {
      this.shelf = kind;
      this.show(this.#game, this.#chosen);
    });
  }

  /** @param {Game} game @param {string[]} chosen */
  show(game, chosen) {
    [this.#game, this.#chosen] = [game, chosen];
    const bots = this.bots.filter((bot) => bot.kind === this.shelf);
    const tiles = list(this.grid, bots.length ? bots : [null], (bot) =>
      bot
        ? el("button", { class: "tile", type: "button", "data-bot": bot.name, onclick: () => this.onpick(bot.name) })
        : el("p", { class: "muted" }, "You have saved no personas yet. ", el("a", { href: "studio" }, "Make one in the studio")),
    );
    bots.forEach((bot, at) => this.#showTile(tiles[at], bot));
  }

  /** @param {HTMLElement} tile @param {Bot} bot */
  #showTile(tile, { name, description, games, stats }) {
    const seated = this.#chosen.filter((bot) => bot.split("@")[0] === name).length;
    const plays = games.includes(this.#game);
    if (seated) tile.dataset.seated = String(seated);
    else delete tile.dataset.seated;
    tile.toggleAttribute("disabled", !plays);
    patch(tile, plays || this.#game, () => [
      avatar(name, { bot: name }),
      el("b", {}, titled(name)),
      el("small", {}, plays ? description : `Does not play ${GAMES[this.#game]}.`),
      stats &&
        el(
          "span",
          { class: "meter", style: { "--plays": stats.vpip, "--raises": stats.pfr } },
          `Plays ${percent(stats.vpip)} · raises ${percent(stats.pfr)}`,
        ),
    ]);
  }
}
