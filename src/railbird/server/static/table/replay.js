/** A hand, step by step, with the known cards face up and any bots' reasons. */

/** @import { Acted, Hand, Replay, Table } from "./protocol" */
import { avatar } from "../shared/avatar.js";
import { cards } from "../shared/cards.js";
import { el, fill, toast } from "../shared/dom.js";
import { Felt } from "./felt.js";
import { ask } from "./link.js";
import { range, reasons } from "./reasoning.js";
import { boards, story, wins } from "./story.js";
import { icon, modal, slide, tool } from "./widgets.js";
import { deed, nameOf } from "./words.js";

const STEP_MILLISECONDS = 1500;

/**
 * @typedef {object} Opened A hand, and its place among the others.
 * @property {Replay} replay
 * @property {string} title
 * @property {number} chairs
 * @property {number | null} previous
 * @property {number | null} next
 * @property {Record<string, string>} address By which the solver's page finds it.
 * @property {{step: number, verdict: () => Node[]}} [decision] One to open at: the number of actions before it, and what to say there.
 */

/** A dialog for hands from anywhere, each known by a number. */
export class ReplayDialog {
  title = el("h2");
  thought = el("div", { class: "thought stack" });
  steps = el("div", { class: "steps" });
  scrubber = el("input", { type: "range", "aria-label": "Step", oninput: () => this.#go(this.scrubber.valueAsNumber) });
  player = tool("play", "Play", () => this.#play(!this.#timer));
  previous = tool("back", "Previous hand", () => this.open(this.#opened?.previous));
  next = tool("next", "Next hand", () => this.open(this.#opened?.next));
  solver = el("a", { class: "button", target: "_blank", hidden: true });
  felt = new Felt(2, "holdem");
  /** @type {Opened | null} */
  #opened = null;
  #asked = 0;
  #step = 0;
  #timer = 0;

  /** @param {(number: number) => Promise<Opened>} fetch @param {HTMLElement[]} extras For the header. */
  constructor(fetch, ...extras) {
    this.fetch = fetch;
    const close = tool("close", "Close", () => this.dialog.close());
    const back = tool("back", "Step back", () => this.#go(this.#step - 1));
    const forward = tool("next", "Step forward", () => this.#go(this.#step + 1));
    this.dialog = modal(
      "replay",
      el("header", {}, this.previous, this.title, this.next, el("span", { class: "gap" }), this.solver, extras, close),
      this.felt.node,
      el("footer", {}, back, this.player, forward, this.scrubber),
      el("aside", { tabindex: -1, autofocus: true }, this.thought, this.steps),
    );
    this.dialog.addEventListener("close", () => this.#play(false));
    this.dialog.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!step) return;
      event.preventDefault();
      this.#go(this.#step + step);
    });
  }

  /** @param {number | null} [number] */
  async open(number) {
    if (!number) return;
    const turn = ++this.#asked;
    const opened = await this.fetch(number).catch(toast);
    if (!opened || turn !== this.#asked) return;
    const { replay, title, chairs, previous, next } = (this.#opened = opened);
    const last = replay.frames[replay.frames.length - 1];
    const felt = new Felt(chairs, last.setup.game);
    this.felt.node.replaceWith(felt.node);
    this.felt = felt;
    fill(this.title, title);
    this.previous.disabled = !previous;
    this.next.disabled = !next;
    this.scrubber.max = String(replay.frames.length - 1);
    const lines = story(last, namesOf(replay));
    fill(this.steps, lines.map((line, step) => el("button", { onclick: () => this.#go(step) }, line)));
    if (opened.decision) return this.#go(frameOfDecision(opened));
    // The first answer to the viewer's own play is where a replay gets interesting.
    const acted = last.events.findIndex((event) => event.event === "action" && event.seat === replay.seat);
    const answers = replay.thoughts.filter((thought) => thought.event > acted && thought.reads.length);
    const answer = answers.find(({ event }) => /** @type {Acted} */ (last.events[event]).action !== "fold") ?? answers[0];
    this.#go(((answer ?? replay.thoughts[0])?.event ?? -1) + 1);
  }

  /** @param {boolean} playing */
  #play(playing) {
    clearInterval(this.#timer);
    const last = Number(this.scrubber.max);
    if (playing && this.#step === last) this.#show(0);
    const advance = () => (this.#step < last ? this.#show(this.#step + 1) : this.#play(false));
    this.#timer = playing ? setInterval(advance, STEP_MILLISECONDS) : 0;
    this.player.firstChild?.replaceWith(icon(playing ? "pause" : "play"));
  }

  /** @param {number} step */
  #go(step) {
    this.#play(false);
    this.#show(step);
  }

  /** @param {number} step */
  #show(step) {
    const hand = this.#opened?.replay.frames[step];
    if (!this.#opened || !hand) return;
    const { replay, address, decision } = this.#opened;
    this.#step = step;
    slide(this.scrubber, step);
    const event = hand.events.at(-1);
    const chairs = this.felt.seats.map((_, chair) => {
      const seat = hand.players.findIndex((player) => player.chair === chair);
      return seat < 0 ? null : { name: hand.players[seat].name, bot: replay.bots[seat] };
    });
    const own = replay.seat === null ? null : hand.players[replay.seat].chair;
    const focus = event?.event === "action" ? event.seat : -1;
    const message = hand === replay.frames.at(-1) && !hand.result ? "The record ends here" : undefined;
    this.felt.show({ chairs, hand, own, bigBlind: hand.setup.big_blind, revealing: true, focus, message });
    [...this.steps.children].forEach((line, at) => (line.ariaCurrent = at === step ? "step" : null));
    const { streets } = replay.solver;
    const street = streets.includes(hand.street) ? hand.street : streets.at(-1);
    this.solver.hidden = !street;
    this.solver.href = `solver?${new URLSearchParams({ ...address, street: street ?? "" })}`;
    fill(this.solver, `Solve the ${street}`);
    fill(this.thought, decision && step === frameOfDecision(this.#opened) ? decision.verdict() : account(replay, hand, step));
    const line = /** @type {HTMLElement} */ (this.steps.children[step]);
    this.steps.scrollTop = line.offsetTop - (this.steps.clientHeight - line.offsetHeight) / 2;
  }
}

/** The finished hands of a live table. */
export class Replayer extends ReplayDialog {
  /** @param {() => Table} table */
  constructor(table) {
    const call = el("button", { class: "primary", hidden: true, onclick: () => this.dialog.close() }, "Your turn");
    super((number) => tableHand(table, number), call);
    /** Shown by the room when the live table is waiting. */
    this.call = call;
  }
}

/** @param {() => Table} table @param {number} number @returns {Promise<Opened>} */
async function tableHand(table, number) {
  const replay = await ask(table().id, `/hands/${number}`);
  const { id, chairs, hands } = table();
  const [previous, next] = [number > 1 ? number - 1 : null, number < hands ? number + 1 : null];
  return { replay, title: `Hand ${number}`, chairs: chairs.length, previous, next, address: { table: id, hand: String(number) } };
}

/** The frame before its action. @param {Opened} opened */
function frameOfDecision({ replay, decision }) {
  const actions = replay.frames[replay.frames.length - 1].events.flatMap(({ event }, at) => (event === "action" ? [at] : []));
  return actions[decision?.step ?? 0] ?? 0;
}

/** @param {Replay} replay */
function namesOf({ frames, bots }) {
  return frames[0].players.map(({ name }, seat) => nameOf({ name, bot: bots[seat] }));
}

/** What happened at a step, and why if a bot did it. @param {Replay} replay @param {Hand} hand @param {number} step */
function account(replay, hand, step) {
  const names = namesOf(replay);
  const event = hand.events.at(-1);
  if (!event) return [el("h2", {}, "The deal"), el("p", { class: "muted" }, hand.record ? "Step forward, or pick any action." : "Step forward to see why each bot acted.")];
  if (event.event === "board") return [el("h2", {}, `The ${event.street}`), boards(hand)];
  if (event.event === "end") return [el("h2", {}, "The result"), ...wins(hand, names)];

  const { name, hole, made } = hand.players[event.seat];
  const did = event.event === "action" ? deed(event, hand.setup.big_blind, hand.record) : `${event.event}s`;
  const head = el(
    "div",
    { class: "actor" },
    avatar(name, { bot: replay.bots[event.seat] }),
    el("div", {}, el("b", {}, el("bdi", {}, names[event.seat]), ` ${did}`), made && el("small", {}, `with ${made}`)),
    hole && cards(hole),
  );
  const thought = replay.thoughts.find((found) => found.event === step - 1);
  if (!thought) return [head];
  const own = thought.reads.filter((read) => read.seat === replay.seat);
  const reads = (own.length ? own : thought.reads).map((read) =>
    range(read, names[event.seat], own.length ? "you" : names[read.seat], hand.players[read.seat].hole),
  );
  return [head, ...reasons(thought, replay.frames[step - 1]), ...reads];
}
