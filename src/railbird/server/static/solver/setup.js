/** Setting up a solve. Every change asks the server what it would start from. */

/** @import { Bot, Preview } from "./answers" */
import { action, field, note, panel, segments, select } from "../bench/controls.js";
import { api } from "./api.js";
import { cards } from "../shared/cards.js";
import { el, fill } from "../shared/dom.js";
import { RangeGrid, classOf } from "../shared/grid.js";
import { capital, count, GAMES } from "../shared/words.js";
import { botOptions, memory, trustDial } from "./words.js";

const EXAMPLE = "BB has Ah9h, BTN raises 2.5, BB calls / Kh9c4d: BB checks, BTN bets 2, BB calls / 2h: BB checks, BTN checks / 7s";
const GROUPED = /^(\d\d?|\d{3}(?=,0))(,\d{3})+$/;
const TYPING_MS = 300;
const SIDES = /** @type {const} */ (["oop", "ip"]);

/** @typedef {{history: string, street: string, prizes: number[], bots: (string | null)[]}} TableHand */

export class Setup {
  /** @type {Record<string, HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement>} */
  #inputs = {};
  #mode = "spot";
  #street = "";
  #lock = { bot: "", seat: "" };
  #trust = trustDial(1);
  #asked = 0;
  #timer = 0;
  #streets = el("div", { class: "row muted" });
  #summary = el("div", { class: "row" });
  #problem = el("p", { class: "problem", role: "alert" });
  #needs = note();
  #seats = SIDES.map((side) => this.#seat(side));

  /** @param {Bot[]} bots @param {TableHand | null} hand @param {(id: string) => void} started */
  constructor(bots, hand, started) {
    this.bots = bots;
    /** Its house bot is locked once the first answer has said which seats are left. */
    this.hand = hand;
    const game = (this.#inputs.game = select({ holdem: GAMES.holdem, shortdeck: GAMES.shortdeck }, "holdem"));
    game.name = "game";
    const small = (/** @type {HTMLElement[]} */ ...fields) => el("div", { class: "fields" }, fields);
    this.sources = {
      spot: [this.#field("spot", "The hand so far, in big blinds", { value: EXAMPLE, rows: 3 }), small(this.#field("seats", "Seats", { value: 6 }), this.#field("depth", "Stacks, in big blinds", { value: 100 }))],
      history: [this.#field("history", "One hand, as your room wrote it", { value: hand?.history ?? "", rows: 5 })],
      board: [small(this.#field("board", "Board", { value: "Ks9h4d2c7s" }), this.#field("pot", "Pot", { value: 1200 }), this.#field("stack", "Stack", { value: 9400 }))],
    };
    this.game = field("Game", game);
    const rules = el(
      "details",
      { class: "panel" },
      el("summary", {}, "Sizes, rake and prizes"),
      el(
        "div",
        { class: "stack" },
        this.#field("bet", "Bets"),
        this.#field("raise", "Raises"),
        note("A list such as 33%,75%,a or 2.5x,a, where a is all-in. After a semicolon, name a street or a side: 50%; oop river: 150%."),
        small(
          this.#field("max_raises", "Raises a street", { placeholder: "no limit" }),
          this.#field("rake", "Rake, %", { placeholder: "0" }),
          this.#field("rake_cap", "Rake cap", { placeholder: "none" }),
          this.#field("prizes", "Prizes", { placeholder: "50, 30, 20", value: hand?.prizes.join(", ") ?? "" }),
          this.#field("target", "Target, % of pot", { value: 0.5 }),
        ),
      ),
    );
    this.solve = action("Solve", async () => started((await api("/v1/solutions", { body: this.#request() })).id), "primary");
    const modes = segments({ spot: "One line", history: "Hand history", board: "Board and ranges" }, hand ? "history" : "spot", (mode) => this.#choose(mode));
    this.node = el(
      "div",
      { class: "stack setup", oninput: (/** @type {Event} */ event) => event.target !== this.#trust.input && this.#changed(TYPING_MS) },
      panel("The spot", modes, ...Object.values(this.sources), this.game, el("div", { class: "row spread" }, this.#summary, this.#streets), this.#problem),
      el("div", { class: "columns" }, this.#seats.map(({ node }) => node)),
      rules,
      el("div", { class: "panel launch" }, this.#trust.node, this.#needs, this.solve),
    );
    this.#choose(hand ? "history" : "spot", hand?.street);
  }

  /** @param {string} name @param {string} label @param {Record<string, unknown>} [props] */
  #field(name, label, props = {}) {
    const input = el("rows" in props ? "textarea" : "input", { name, spellcheck: "false", autocapitalize: "off", autocomplete: "off", ...props });
    return field(label, (this.#inputs[name] = input));
  }

  /** @param {"oop" | "ip"} side */
  #seat(side) {
    const [heading, about, grid] = [el("h2"), el("span", { class: "row note" }), new RangeGrid(`The range ${side === "oop" ? "out of" : "in"} position`)];
    const bot = el("select", { name: `${side}-bot`, oninput: () => (this.#lock = { bot: bot.value, seat: bot.value && side }) });
    const node = el("section", { class: "panel stack" }, el("header", {}, heading, about), field("Plays", bot), grid.node, this.#field(side, "Range"));
    return { node, heading, about, grid, bot };
  }

  /** @param {string} mode */
  #choose(mode, street = "") {
    [this.#mode, this.#street] = [mode, street];
    for (const [name, nodes] of Object.entries(this.sources)) nodes.forEach((node) => (node.hidden = name !== mode));
    this.game.hidden = mode === "history";
    SIDES.forEach((side) => (this.#inputs[side].value = mode === "board" ? { oop: "30%", ip: "20%" }[side] : ""));
    this.#changed(0);
  }

  #request() {
    /** @param {string} name */
    const text = (name) => this.#inputs[name].value.trim() || undefined;
    /** Text that is no number goes as it is, for the server to name. @param {string | undefined} word */
    const number = (word) => (word === undefined || Number.isNaN(Number(word)) ? word : Number(word));
    /** @param {string} name */
    const one = (name) => number(text(name)?.replace(/,(?=\d{3}\b)/g, ""));
    /** @param {string} name */
    const list = (name) => text(name)?.split(/[\s,]+/).filter(Boolean).map(number);
    /** In chips, where `1,200` and `100,000` are one number and `800,400` is two. @param {string} name */
    const amounts = (name) => text(name)?.split(/,?\s+/).flatMap((word) => (GROUPED.test(word) ? word.replaceAll(",", "") : word.split(","))).filter(Boolean).map(number);
    const source = {
      spot: { spot: text("spot") ?? "", seats: list("depth")?.length === 1 ? one("seats") : undefined, depth: list("depth"), game: text("game") },
      history: { history: this.#inputs.history.value },
      board: { board: text("board"), pot: one("pot"), stack: amounts("stack"), game: text("game") },
    }[this.#mode];
    const rake = one("rake");
    return {
      ...source,
      ...Object.fromEntries(["oop", "ip", "bet", "raise"].map((name) => [name, text(name)])),
      ...Object.fromEntries(["max_raises", "rake_cap", "target"].map((name) => [name, one(name)])),
      ...(this.#lock.bot && { lock: this.#lock.bot, seat: this.#lock.seat, trust: this.#trust.input.valueAsNumber }),
      street: this.#street || undefined,
      rake: typeof rake === "number" ? rake / 100 : rake,
      prizes: amounts("prizes"),
    };
  }

  /** @param {number} wait */
  #changed(wait) {
    clearTimeout(this.#timer);
    const turn = ++this.#asked;
    this.node.classList.add("asking");
    this.#timer = setTimeout(async () => {
      const answer = await api("/v1/solutions/preview", { body: this.#request() }).catch((error) => error);
      if (turn !== this.#asked) return;
      // A street that was chosen for another hand is no fault of this one.
      if (answer instanceof Error && this.#street && /reach the|players see|all-in before/.test(answer.message)) return (this.#street = ""), this.#changed(0);
      if (!(answer instanceof Error) && this.#lockHouseBot(answer)) return this.#changed(0);
      this.node.classList.remove("asking");
      this.#show(answer);
    }, wait);
  }

  /** @param {Preview} preview */
  #lockHouseBot({ players }) {
    const bots = this.hand?.bots ?? [];
    const player = players.findLast(({ seat }) => bots[seat]);
    this.hand = null;
    if (player) this.#lock = { bot: bots[player.seat] ?? "", seat: player.side };
    return Boolean(player);
  }

  /** @param {Preview | Error} preview */
  #show(preview) {
    const failed = preview instanceof Error;
    fill(this.#problem, failed ? capital(preview.message) : preview.refusal && capital(preview.refusal));
    this.solve.disabled = failed || Boolean(preview.refusal);
    this.#trust.node.hidden = !this.#lock.bot;
    this.#seats.forEach(({ grid }) => grid.node.classList.toggle("stale", failed));
    if (failed) return fill(this.#needs, "The spot cannot be solved as it stands.");
    fill(this.#needs, preview.bytes !== null && `It needs ${memory(preview.bytes)} of memory.`, preview.street === "flop" && " A flop can take minutes.");
    fill(this.#summary, cards(preview.board), `Pot ${count(preview.pot)}`);
    const streets = Object.fromEntries(preview.streets.map((street) => [street, capital(street)]));
    fill(this.#streets, preview.streets.length > 1 && ["From the", segments(streets, preview.street, (street) => ((this.#street = street), this.#changed(0)))]);
    for (const name of /** @type {const} */ (["bet", "raise"])) this.#inputs[name].setAttribute("placeholder", preview[name]);
    this.#inputs.max_raises.setAttribute("placeholder", String(preview.max_raises ?? "no limit"));
    preview.players.forEach((player, at) => {
      const [seat, locked] = [this.#seats[at], preview.locked === player.side];
      fill(seat.heading, el("bdi", {}, player.name), " ", el("span", { class: "badge" }, at ? "in position" : "out of position"));
      fill(seat.about, player.hole && cards(player.hole), `${count(player.stack)} behind · ${count(Math.round(player.combos))} combos`);
      fill(seat.bot, botOptions(this.bots, preview.game, locked ? this.#lock.bot : "", "As well as can be"));
      seat.grid.node.classList.toggle("short-deck", preview.game === "shortdeck");
      seat.grid.show(player.grid, { mark: player.hole ? classOf(player.hole) : undefined });
      this.#inputs[player.side].setAttribute("placeholder", locked ? "What that bot would have here" : "Our read of the hand");
    });
  }
}
