/** Choosing a table: a suggested one, or one's own opponents, game and stakes. */

/** @import { Bot, Game, Table } from "./protocol" */
/** @import { Suggestion } from "./suggestions.js" */
import { field } from "../bench/controls.js";
import { api } from "../shared/api.js";
import { avatar } from "../shared/avatar.js";
import { el, fill, toast } from "../shared/dom.js";
import { chosenPlayers } from "../shared/player.js";
import { capital, count, GAMES, plural, titled } from "../shared/words.js";
import { Gallery } from "./gallery.js";
import { keep, keepSecret, kept } from "./kept.js";
import { ask } from "./link.js";
import { SUGGESTIONS } from "./suggestions.js";
import { choose, patch, segments } from "./widgets.js";
import { stakes } from "./words.js";

const MAX_CHAIRS = 9;
const TABLES_OFFERED_AGAIN = 3;

/** @typedef {{name: string, description: string, seats: number, stack: number, hands_per_level: number}} Structure */

/** @param {URLSearchParams} query `seat` names a bot to start with, `game` the game, and `stack` the buy-in. */
export async function lobby(query) {
  const [{ bots }, { structures }] = await Promise.all([api("/v1/bots"), api("/v1/structures")]);
  return new Lobby(bots, structures, query).node;
}

/** @param {string} name @param {Record<string, string>} choices @param {string} value */
function select(name, choices, value) {
  const options = Object.entries(choices).map(([key, text]) => el("option", { value: key }, text));
  return el("select", { name, value }, options);
}

class Lobby {
  ring = el("div", { class: "ring" });
  games = segments("Game", GAMES, "", (game) => {
    if (game !== this.game) this.posting.value = this.#ownPosting;
    this.game = game;
    this.#show();
  });
  summary = el("span", { class: "lineup" });
  name = el("input", { id: "name", required: true, maxlength: 24, autocomplete: "nickname", value: kept.name || "Player" });
  blinds = select("blinds", { "1/2": "1/2", "5/10": "5/10", "25/50": "25/50", "50/100": "50/100" }, "5/10");
  posting = select("posting", { blinds: "Blinds", antes: "Blinds and antes", button: "Antes, button blind" }, "blinds");
  stack = el("input", { name: "stack", type: "number", min: 1, max: 10_000, required: true, value: 100 });
  clock = select("clock", { 15: "15 seconds", 30: "30 seconds", 60: "1 minute", 600: "10 minutes" }, "60");
  pace = select("pace", { "1.6": "Relaxed", "1.0": "Brisk", "0.4": "Fast" }, "1.0");
  cashOnly = [field("Stakes", this.blinds), field("Buy-in, big blinds", this.stack), field("Posting", this.posting)];
  deal = el("button", { id: "deal", class: "primary" }, "Deal me in");
  friends = 0;
  /** What the viewer chose. A suggested table's posting lasts only as long as its game. */
  #ownPosting = "blinds";

  /** @param {Bot[]} catalog @param {Structure[]} structures @param {URLSearchParams} query */
  constructor(catalog, structures, query) {
    const asked = query.getAll("seat").slice(0, MAX_CHAIRS - 1);
    const game = query.get("game") ?? "";
    this.bots = asked.length ? asked : [...SUGGESTIONS[0].bots];
    this.game = /** @type {Game} */ (Object.hasOwn(GAMES, game) ? game : "holdem");
    if (Number(query.get("stack")) >= 1) this.stack.valueAsNumber = Number(query.get("stack"));
    const shelf = catalog.find((bot) => bot.name === asked[0]?.split("@")[0])?.kind;
    this.gallery = new Gallery(catalog, (bot) => this.#add(() => this.bots.push(bot)), shelf);
    const formats = structures.map(({ name }) => el("option", { value: name }, structureName(name)));
    this.format = select("format", { "": "Cash game" }, "");
    this.format.append(el("optgroup", { label: "Sit-and-go" }, formats));
    this.format.onchange = () => this.#show();
    this.posting.onchange = () => (this.#ownPosting = this.posting.value);
    this.structures = structures;
    this.note = el("p", { class: "muted small" });
    this.offers = SUGGESTIONS.map((suggestion) => this.#offer(suggestion));

    const again = el("div", { class: "row" });
    offerAgain(again);
    this.node = el(
      "div",
      { class: "page lobby" },
      el(
        "section",
        { class: "stack welcome" },
        !query.size && !kept.name && !chosenPlayers().length && firstVisit(),
        el("h1", {}, "Take a seat"),
        el("p", { class: "muted" }, "Play characters with habits of their own, or engines that learn yours. After each hand, see what they were thinking."),
        again,
        el("div", { class: "offers" }, this.offers),
      ),
      this.#form(),
      el(
        "section",
        { class: "stack choose" },
        el("div", { class: "row spread" }, el("h2", {}, "Or pick your opponents"), this.gallery.tabs),
        this.gallery.grid,
      ),
    );
    this.#show();
  }

  #form() {
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      this.deal.disabled = true;
      this.#open().catch(toast).finally(() => this.#show());
    };
    const settings = el("div", { class: "pair" }, this.cashOnly, field("Time to act", this.clock), field("Pace", this.pace));
    const details = el("details", {}, el("summary", {}, "Stakes and clock"), settings);
    this.stack.oninvalid = () => (details.open = true);
    const friend = el("button", { id: "friend", type: "button", onclick: () => this.#add(() => this.friends++) }, "+ Seat for a friend");
    const clear = el("button", { class: "quiet", type: "button", onclick: () => this.#take([]) }, "Clear");
    return el(
      "form",
      { class: "panel stack setup", onsubmit },
      el("div", { class: "row spread" }, el("h2", {}, "Your table"), el("div", { class: "row" }, clear, friend)),
      this.ring,
      this.games,
      el("div", { class: "pair" }, field("Your name", this.name), field("Format", this.format)),
      this.note,
      details,
      el("div", { class: "go" }, this.summary, this.deal),
    );
  }

  /** @param {Suggestion} suggestion */
  #offer({ title, line, game, tournament, bots }) {
    const onclick = () => {
      [this.game, this.format.value] = [game, tournament ?? ""];
      this.posting.value = game === "shortdeck" ? "button" : "blinds";
      this.#take(bots);
    };
    const faces = el("span", { class: "lineup" }, bots.map((bot) => avatar(bot, { bot })));
    return el("button", { class: "offer", "data-game": game, onclick }, faces, el("b", {}, title), el("small", {}, line));
  }

  /** @param {string[]} bots */
  #take(bots) {
    this.bots = [...bots];
    this.friends = 0;
    this.#show();
  }

  get chairs() {
    return 1 + this.bots.length + this.friends;
  }

  /** The suggested table that this one is, if any. */
  get suggestion() {
    const same = JSON.stringify([this.game, this.format.value || null, this.bots]);
    return SUGGESTIONS.find(({ game, tournament, bots }) => JSON.stringify([game, tournament, bots]) === same);
  }

  /** @param {() => void} seat */
  #add(seat) {
    if (this.chairs === MAX_CHAIRS) return toast("The table is full. Pick someone at it to send them away.");
    seat();
    this.#show();
  }

  #show() {
    const tournament = this.format.value || null;
    SUGGESTIONS.forEach((offer, at) => (this.offers[at].ariaPressed = String(offer === this.suggestion)));
    choose(this.games, this.game);
    for (const control of this.cashOnly) control.hidden = Boolean(tournament);
    const structure = this.structures.find(({ name }) => name === tournament);
    this.note.hidden = !structure;
    fill(this.note, structure && describe(structure, this.chairs));
    const presets = this.bots.map((bot) => bot.split("@")[0]);
    fill(this.summary, presets.map((bot) => avatar(bot, { bot })));
    this.deal.disabled = this.chairs < 2;
    this.gallery.show(this.game, this.bots);
    this.ring.dataset.game = this.game;
    patch(this.ring, [presets, this.friends], () => this.#around(presets));
  }

  /** @param {string[]} presets */
  #around(presets) {
    /** @param {Node} face @param {string} name @param {() => void} leave */
    const guest = (face, name, leave) => {
      const onclick = () => {
        leave();
        this.#show();
      };
      return el("button", { type: "button", "aria-label": `Remove ${name}`, onclick }, face, el("small", {}, name));
    };
    const seats = [
      el("span", {}, avatar("You"), el("small", {}, "You")),
      ...presets.map((bot, at) => guest(avatar(bot, { bot }), titled(bot), () => this.bots.splice(at, 1))),
      ...Array.from({ length: this.friends }, () => guest(el("span", { class: "face open" }, "?"), "Friend", () => this.friends--)),
    ];
    seats.forEach((seat, at) => seat.style.setProperty("--turn", `${at / seats.length}turn`));
    return [el("p", {}, this.chairs < 2 ? "Pick an opponent" : plural(this.chairs, "seat")), ...seats];
  }

  async #open() {
    const [small_blind, big_blind] = this.blinds.value.split("/").map(Number);
    const button_blind = this.posting.value === "button";
    const ante = this.posting.value === "blinds" ? 0 : button_blind ? big_blind : Math.ceil(big_blind / 10);
    const cash = { small_blind, big_blind, ante, button_blind, stack: this.stack.valueAsNumber };
    const { id, secret } = await api("/v1/rooms", {
      body: {
        ...(this.format.value ? { tournament: this.format.value } : cash),
        name: this.suggestion?.title ?? "Home game",
        game: this.game,
        chairs: this.chairs,
        bots: this.bots,
        host_name: this.name.value,
        clock: Number(this.clock.value),
        pace: Number(this.pace.value),
      },
    });
    keep({ name: this.name.value });
    keepSecret(id, secret);
    location.assign(`./?table=${id}`);
  }
}

/** The other two ways to begin, for a browser that has taken none yet. */
function firstVisit() {
  const words = el("div", {}, el("h2", {}, "New here? Start from your hands"), el("p", { class: "muted" }, "See your results, find your leaks, and get a plan against your regulars. Or just take a seat below."));
  const ways = [el("a", { class: "button primary", href: "start" }, "Add your hands"), el("a", { class: "button", href: "start#samples" }, "Try sample hands")];
  return el("aside", { class: "panel first-visit" }, words, el("div", { class: "row" }, ways));
}

/** `sng_9max_turbo` is "9-max turbo". @param {string} name */
function structureName(name) {
  return capital(name.replace("sng_", "").replace("max", "-max").replaceAll("_", " "));
}

/** @param {Structure} structure @param {number} chairs */
function describe({ description, seats, stack, hands_per_level }, chairs) {
  const prizes = seats === chairs ? `A sit-and-go. ${description}` : `A sit-and-go for ${chairs}, with the usual prizes.`;
  return `${prizes} Each has ${count(stack)} chips, and the blinds rise every ${plural(hands_per_level, "hand")}.`;
}

/** Links back to the tables where this browser still has a seat. @param {Element} row */
async function offerAgain(row) {
  for (const [id] of kept.secrets.slice(0, TABLES_OFFERED_AGAIN)) {
    /** @type {Table | void} */
    const table = await ask(id).catch((error) => void (error.status === 404 && keepSecret(id, null)));
    if (!table || table.chair === null || table.tournament?.over) continue;
    const label = `Back to ${table.options.name}, ${stakes(table.tournament ?? table.options)}`;
    row.append(el("a", { class: "button", href: `./?table=${id}` }, label));
  }
}
