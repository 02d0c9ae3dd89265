/** A drill in play: the spot on the felt, a button for each option, and then the grade. */

/** @import { Choice, Graded, Listed, Spot } from "./answers" */
import { ApiError, api } from "../shared/api.js";
import { cards } from "../shared/cards.js";
import { el, fill, percent, toast } from "../shared/dom.js";
import { capital } from "../shared/words.js";
import { Felt } from "../table/felt.js";
import { kept } from "../table/kept.js";
import { gradeOf } from "./grade.js";
import { lineOf } from "./line.js";
import { drillName, lostEach, opponentName, size } from "./words.js";

/** New buttons lie where the old ones did, so for this long the second tap of two must not press them. */
const SETTLE_MILLISECONDS = 350;
/** @type {Record<string, string>} */
const KEYS = { fold: "f", check: "c", call: "c" };

export class Practice {
  score = el("a", { class: "score" });
  line = el("dl", { class: "betting" });
  held = el("div", { class: "held" });
  grade = el("div", { class: "grade stack", "aria-live": "polite" });
  aside = el("aside", { tabindex: -1 }, this.held, this.line, this.grade);
  prompt = el("p", { class: "prompt", role: "status" });
  buttons = el("div", { class: "options" });
  /** @type {Map<string, HTMLButtonElement>} */
  #keys = new Map();

  /** @param {HTMLElement} main @param {Listed} drill */
  constructor(main, drill) {
    this.main = main;
    this.drill = drill;
    this.felt = new Felt(drill.seats, "holdem");
    kept.bigBlinds = true; // For this page alone: grades are in big blinds, so the felt is too.
    document.title = `${drillName(drill)} · Railbird`;
    main.className = "practice";
    this.score.href = `drills?drill=${drill.id}&view=progress`;
    const back = el("a", { class: "leave", href: "drills", "aria-label": "All drills" }, "‹");
    const title = el("h1", {}, el("small", { class: "ellipsis" }, `${drill.title} `), el("span", { class: "ellipsis" }, `against ${opponentName(drill)}`));
    const bar = el("header", {}, back, title, this.score);
    fill(main, bar, this.felt.node, this.aside, el("footer", {}, this.prompt, this.buttons));
    this.felt.show({ chairs: [], hand: null, own: null, bigBlind: 1 });
    this.#showScore(drill);
    addEventListener("keydown", (event) => this.#press(event));
  }

  /** Show the spot that waits for an answer. */
  async deal() {
    this.#rest();
    fill(this.prompt, "Dealing…");
    this.main.ariaBusy = "true";
    try {
      this.#ask(await api(`/v1/drills/${this.drill.id}/spots`, { method: "POST" }));
    } catch (error) {
      this.#fail(error);
    }
    this.main.ariaBusy = "false";
  }

  /** @param {Spot} spot */
  #ask(spot) {
    const { hand, seat, options } = spot;
    const { big_blind } = hand.setup;
    this.main.dataset.state = "asking";
    this.#showFelt(spot, []);
    fill(this.line, lineOf(spot));
    fill(this.held, cards(hand.players[seat].hole ?? ""), hand.board && cards(hand.board), el("span", { class: "note" }, `${hand.players[seat].name} · pot ${size(hand.pot / big_blind)} bb`));
    fill(this.grade);
    const price = spot.pot_odds > 0 && hand.board && el("span", { class: "muted" }, ` · a call needs ${percent(spot.pot_odds)}`);
    fill(this.prompt, capital(spot.situation), price);
    const passive = options.filter((option) => option.action !== "raise").length;
    this.#offer(
      options.map((option, at) => {
        const key = KEYS[option.action] ?? String(at - passive + 1);
        const button = el("button", { class: option.action, onclick: () => this.#answer(spot, at) }, ...labelOf(option), el("kbd", { "aria-hidden": "true" }, key));
        return { button, keys: key === "1" ? [key, "r"] : [key] };
      }),
    );
  }

  /** @param {Spot} spot @param {number} option */
  async #answer(spot, option) {
    this.#rest();
    /** @type {Graded} */
    let graded;
    try {
      graded = await api(`/v1/drills/${this.drill.id}/spots/${spot.id}/answer`, { body: { option } });
    } catch (error) {
      if (error instanceof ApiError && error.status === 404) return this.deal();
      toast(error);
      return this.#ask(spot);
    }
    this.main.dataset.state = "graded";
    this.#showFelt(spot, graded.ranges);
    this.#showScore(graded.drill);
    fill(this.grade, gradeOf(spot, graded));
    fill(this.prompt);
    this.aside.scrollTop = 0;
    this.aside.focus({ preventScroll: true }); // So that the arrow keys scroll the grade.
    this.#offerNext("Next spot");
  }

  /** @param {unknown} error */
  #fail(error) {
    this.main.dataset.state = "failed";
    const cause = capital(error instanceof Error ? error.message : String(error));
    fill(this.grade, el("div", { class: "empty" }, el("h2", {}, "No spot was dealt"), el("p", {}, cause), el("a", { href: "drills" }, "All drills")));
    for (const part of [this.prompt, this.line, this.held]) fill(part);
    this.#offerNext("Try again");
  }

  /** @param {string} label */
  #offerNext(label) {
    const button = el("button", { class: "primary", onclick: () => this.deal() }, el("b", {}, label), el("kbd", { "aria-hidden": "true" }, "Enter"));
    this.#offer([{ button, keys: ["enter", " ", "n"] }]);
  }

  /** @param {{button: HTMLButtonElement, keys: string[]}[]} offers */
  #offer(offers) {
    const buttons = offers.map(({ button }) => button);
    this.#keys = new Map(offers.flatMap(({ button, keys }) => keys.map((key) => [key, button])));
    fill(this.buttons, buttons);
    this.#rest();
    setTimeout(() => buttons.forEach((button) => (button.disabled = false)), SETTLE_MILLISECONDS);
  }

  #rest() {
    for (const button of this.buttons.querySelectorAll("button")) button.disabled = true;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const key = event.key.toLowerCase();
    const isTheirs = ["enter", " "].includes(key) && event.target instanceof Element && event.target.closest("a, button");
    const button = this.#keys.get(key);
    if (!button || isTheirs || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (!event.repeat) button.click();
  }

  /** @param {Spot} spot @param {Graded["ranges"]} shown */
  #showFelt({ id, hand, seat }, shown) {
    const players = hand.players.map((player, at) => ({
      ...player,
      hole: shown.find((range) => range.seat === at)?.hole ?? player.hole,
    }));
    const bot = this.drill.opponent ?? "best";
    const chairs = players.map(({ name }, at) => ({ name, bot: at === seat ? null : bot }));
    this.felt.show({ chairs, hand: { ...hand, number: id, players }, own: seat, bigBlind: hand.setup.big_blind });
  }

  /** @param {Listed} drill */
  #showScore({ recent }) {
    const lately = [el("b", {}, `${recent.right}/${recent.answers}`), el("small", {}, `${lostEach(recent)} a spot`)];
    fill(this.score, recent.answers ? lately : "Progress");
    this.score.ariaLabel = recent.answers ? `Progress: ${recent.right} of the last ${recent.answers} right` : null;
  }
}

/** @param {Choice} option */
function labelOf({ label, amount_bb, pot_share }) {
  const share = pot_share !== null && el("i", {}, ` ${percent(pot_share)}`);
  return [el("b", {}, label, share), amount_bb !== null && el("small", {}, `${size(amount_bb)} bb`)];
}
