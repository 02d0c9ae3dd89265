/** A live table: it takes the server's messages, and keeps the felt, dock and panel true to them. */

/** @import { Bot, LiveHand, Message, Table } from "./protocol" */
/** @import { Scene } from "./felt.js" */
import { api } from "../shared/api.js";
import { el, toast } from "../shared/dom.js";
import { capital, GAMES, plural } from "../shared/words.js";
import { askBot, askName, showInvitation, showKeys, showMenu } from "./dialogs.js";
import { Dock } from "./dock.js";
import { Felt } from "./felt.js";
import { keep, keepSecret, kept, secretOf } from "./kept.js";
import { Link, ask } from "./link.js";
import { Panel, downloadHands } from "./panel.js";
import { Replayer } from "./replay.js";
import { finishOf, verdict } from "./standings.js";
import { showPlayer } from "./statistics.js";
import { notice, patch, sheet, tool } from "./widgets.js";
import { bigBlindOf, stakes } from "./words.js";

/** Time to see the last showdown before the standings cover it, at a pace of 1. */
const BEFORE_THE_VERDICT = 2500;
const STOPPED = "The server has stopped. Waiting for it…";

export class Room {
  heading = el("div", { class: "heading" });
  /** @type {LiveHand | null} */
  hand = null;
  /** @type {Scene["clock"]} */
  #clock;
  /** @type {Replayer | null} */
  #replayer = null;
  /** @type {Element | null} */
  #verdict = null;
  #again = el("button", { class: "primary", onclick: () => this.#playAgain().catch(toast) }, "Play again");
  #isFinished = false;
  /** What the felt says while the socket is down. */
  #offline = "Connecting…";
  /** The server has restarted, and has not yet said how the table stands. */
  #isBack = false;

  /** @param {string} id */
  static async enter(id) {
    const [table, { bots }] = await Promise.all([ask(id), api("/v1/bots")]);
    return new Room(table, bots).node;
  }

  /** @param {Table} table @param {Bot[]} catalog */
  constructor(table, catalog) {
    this.table = table;
    this.catalog = catalog;
    this.felt = new Felt(table.chairs.length, table.options.game, (chair) => this.#pick(chair));
    this.panel = this.#newPanel();
    this.dock = new Dock({
      send: (message) => this.link.send(message),
      sit: () => this.#sit(),
      invite: () => showInvitation(this.table),
      replay: () => this.#replay(),
      verdict: () => this.#showVerdict(),
    });
    this.tools = {
      overlay: tool("stats", "Statistics", () => this.#toggle("overlay")),
      replay: tool("replay", "Replay", () => this.#replay()),
      review: tool("review", "Review the session", () => this.#review()),
      invite: tool("invite", "Invite", () => showInvitation(this.table)),
      panel: tool("list", "Hands and players", () => this.panel.toggle()),
      menu: tool("more", "More", () => this.#menu()),
    };
    for (const [name, button] of Object.entries(this.tools)) button.id = `tool-${name}`;
    const home = el("a", { class: "home", href: "./", "aria-label": "Lobby" }, el("img", { src: "static/icon.svg", alt: "" }));
    const bar = el("header", { class: "bar" }, home, this.heading, Object.values(this.tools));
    this.node = el("div", { class: "room" }, bar, this.felt.node, this.dock.node, this.panel.node);

    const isNew = !secretOf(table.id);
    this.link = new Link(table.id, {
      message: (message) => this.#receive(message),
      dropped: (hasStopped) => {
        if (this.#offline !== STOPPED) this.#offline = hasStopped ? STOPPED : "Reconnecting…";
        if (hasStopped) this.#clock = undefined;
        this.#show();
      },
      restarted: () => (this.#isBack = true),
      closed: (reason) => {
        for (const dialog of document.querySelectorAll("dialog")) dialog.close();
        this.node.replaceWith(notice("This table is not open", reason));
      },
    });
    addEventListener("keydown", (event) => this.#press(event));
    this.#show();
    if (isNew && table.chairs.includes(null) && !table.tournament?.started) this.#sit();
  }

  /** @param {Message} message */
  #receive(message) {
    switch (message.type) {
      case "welcome":
        this.#offline = "";
        return this.dock.controls?.reopen();
      case "error":
        toast(new Error(capital(message.detail)));
        if (message.field === "name") this.#sit();
        return this.dock.controls?.reopen();
      case "hint":
        return this.dock.controls?.showHint(message, this.table.options.adviser);
      case "table":
        if ((message.tournament?.level ?? 0) > (this.table.tournament?.level ?? 0) && message.tournament && message.dealing) {
          toast(`The blinds rise to ${stakes(message.tournament)}.`);
        }
        if (this.#isBack) this.#resume(message);
        this.table = message;
        if (!message.dealing) this.hand = null;
        this.#watchFinish();
        break;
      case "hand": {
        const ends = performance.now() + 1000 * (message.clock ?? 0);
        this.#clock = message.clock === null ? undefined : { seconds: this.table.options.clock, ends };
        this.hand = message;
      }
    }
    this.#show();
  }

  /** After a restart. @param {Table} table */
  #resume(table) {
    const [first, last] = [table.hands + 1, this.hand?.number ?? this.table.hands];
    const lost = first === last ? `Hand ${first} is void, and stacks are as before it.` : `Hands ${first} to ${last} are void, and stacks are as before them.`;
    toast(`The server has restarted. ${first > last ? "Play goes on." : lost}`);
    this.#isBack = false;
    this.hand = null;
    // The panel knows hands by their numbers, and a void hand's is dealt again.
    const stale = this.panel;
    this.panel = this.#newPanel();
    stale.node.replaceWith(this.panel.node);
  }

  #newPanel() {
    return new Panel({ changed: () => this.#show(), replay: (number) => this.#replay(number) });
  }

  #show() {
    const { table, hand } = this;
    const { options, tournament } = table;
    const canFill = !tournament?.started;
    const placed = (/** @type {number} */ chair) => (hand?.players.some((p) => p.chair === chair) ? undefined : finishOf(table, chair)?.place);
    this.felt.show({
      chairs: table.chairs.map((sitter, chair) => sitter && { ...sitter, place: placed(chair) }),
      hand,
      own: table.chair,
      bigBlind: hand?.setup.big_blind ?? bigBlindOf(table),
      vacancy: canFill ? (table.chair === null ? "Sit here" : "Open seat") : undefined,
      message: this.#message(),
      overlay: kept.overlay,
      clock: this.#clock,
    });
    this.dock.show(table, hand);
    this.dock.node.style.visibility = this.#offline === STOPPED ? "hidden" : "";
    this.panel.show(table, hand);

    const next = tournament?.hands_left && !tournament.over && `up in ${plural(tournament.hands_left, "hand")}`;
    const game = GAMES[options.game];
    const facts = [!options.name.includes(game) && game, stakes(tournament ?? options), next || (hand && `hand ${hand.number}`)];
    const line = facts.filter(Boolean).join(" · ");
    patch(this.heading, line, () => [el("h2", {}, options.name), el("span", {}, line)]);
    this.tools.overlay.ariaPressed = String(kept.overlay);
    this.tools.replay.disabled = this.tools.review.disabled = !table.hands;
    document.title = `${hand?.legal ? "Your turn" : options.name} · Railbird`;
    if (this.#replayer) this.#replayer.call.hidden = !hand?.legal || table.paused;
    if (this.#verdict) patch(this.#verdict, table, () => verdict(table));
    this.#again.hidden = !table.host && !table.rematch;
  }

  #message() {
    const { table, hand } = this;
    if (this.#offline) return this.#offline;
    if (table.paused) return "Paused";
    if (hand || table.tournament?.over) return undefined;
    const free = table.chairs.filter((sitter) => !sitter).length;
    if (table.tournament?.started) return this.#isFinished ? "The others play on" : "Waiting for players";
    return table.tournament && free ? `Starts when ${plural(free, "more seat")} ${free > 1 ? "fill" : "fills"}` : "Waiting for players";
  }

  #watchFinish() {
    const { table } = this;
    if (this.#isFinished || !(table.tournament?.over || finishOf(table, table.chair))) return;
    this.#isFinished = true;
    setTimeout(() => this.#showVerdict(), BEFORE_THE_VERDICT * table.options.pace);
  }

  #showVerdict() {
    if (this.#verdict || !this.node.isConnected) return;
    this.#verdict = el("div", { class: "stack" }, verdict(this.table));
    const ways = el("div", { class: "row" }, el("a", { class: "button", href: "./" }, "Lobby"), el("button", { onclick: () => this.#review() }, "Review"), this.#again);
    sheet("verdict", "Sit-and-go", this.#verdict, ways).addEventListener("close", () => (this.#verdict = null));
  }

  async #playAgain() {
    const { table } = this;
    const id = table.host ? (await ask(table.id, "/rematch", "POST")).id : table.rematch;
    keepSecret(id, secretOf(table.id));
    location.assign(`./?table=${id}`);
  }

  get #isOnlyGuest() {
    return this.table.chair !== null && this.table.chairs.filter((sitter) => sitter && !sitter.bot).length === 1;
  }

  #replay(number = finishOf(this.table, this.table.chair)?.hand ?? this.table.hands) {
    if (!number || this.#replayer) return;
    // Nobody is kept waiting by one who plays alone, so the table stops while they study.
    const pauses = this.#isOnlyGuest && !this.table.paused;
    if (pauses) this.link.send({ type: "pause", paused: true });
    this.#replayer = new Replayer(() => this.table);
    this.#replayer.dialog.addEventListener("close", () => {
      this.#replayer = null;
      if (pauses) this.link.send({ type: "pause", paused: false });
    });
    this.#replayer.open(number);
  }

  /** In a tab of its own, so that the seat is kept. Whoever plays alone can leave the table waiting. */
  #review() {
    if (this.#isOnlyGuest && !this.table.paused && !this.table.tournament?.over) this.#pause();
    open(`review?table=${this.table.id}`);
  }

  /** @param {number} [chair] */
  #sit(chair) {
    askName((name) => this.link.send({ type: "sit", name, chair }));
  }

  /** @param {number} chair */
  #pick(chair) {
    const { table } = this;
    const sitter = table.chairs[chair];
    if (sitter) {
      const description = this.catalog.find((bot) => bot.name === sitter.bot)?.description;
      const mayRemove = table.host && chair !== table.chair && !table.tournament?.started;
      return showPlayer(sitter, description, mayRemove ? () => this.link.send({ type: "remove", chair }) : null);
    }
    const addBot = () => askBot(this.catalog, table.options.game, (bot) => this.link.send({ type: "add_bot", bot, chair }));
    if (!table.host) return table.chair === null ? this.#sit(chair) : showInvitation(this.table);
    showMenu("Open seat", [
      table.chair === null && ["Sit here", () => this.#sit(chair)],
      ["Add a bot", addBot],
      ["Invite a friend", () => showInvitation(this.table)],
    ]);
  }

  #menu() {
    const { table, link } = this;
    const me = table.chair === null ? null : table.chairs[table.chair];
    const close = () => confirm("Close the table for everyone?") && ask(table.id, "", "DELETE").catch(toast);
    const mayLeave = () => !table.tournament?.started || confirm("Give up your chips, and finish below everyone who is still in?");
    const isIn = me && !me.leaving && !finishOf(table, table.chair);
    showMenu(table.options.name, [
      isIn && this.#isOnlyGuest && [table.paused ? "Resume" : "Pause", () => this.#pause()],
      isIn && [me.away ? "Sit back in" : "Sit out", () => link.send({ type: "away", away: !me.away })],
      [kept.bigBlinds ? "Show chips" : "Show big blinds", () => this.#toggle("bigBlinds")],
      ["Invite a friend", () => showInvitation(this.table)],
      table.hands > 0 && ["Review the session", () => this.#review()],
      ["Download the hands as PHH", () => downloadHands(table)],
      ["Keyboard shortcuts", showKeys],
      isIn && ["Leave the seat", () => mayLeave() && link.send({ type: "leave" })],
      table.host && ["Close the table", close],
    ]);
  }

  #pause() {
    this.link.send({ type: "pause", paused: !this.table.paused });
  }

  /** @param {"overlay" | "bigBlinds"} setting */
  #toggle(setting) {
    keep({ [setting]: !kept[setting] });
    this.#show();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    if (event.repeat && !key.startsWith("arrow")) return;
    /** @type {Record<string, () => unknown>} */
    const keys = {
      s: () => this.#toggle("overlay"),
      b: () => this.#toggle("bigBlinds"),
      l: () => this.#replay(),
      p: () => this.#pause(),
      "?": showKeys,
    };
    if (Object.hasOwn(keys, key)) keys[key]();
    else if (!this.dock.press(key)) return;
    event.preventDefault();
  }
}
