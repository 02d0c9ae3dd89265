/** One chair at the felt: a face, a plate, cards and a tag. */

/** @import { Acted, Hand, Player } from "./protocol" */
/** @import { Occupant, Scene } from "./felt.js" */
import { avatar } from "../shared/avatar.js";
import { card, splitCards } from "../shared/cards.js";
import { el, fill, setStyle } from "../shared/dom.js";
import { capital } from "../shared/words.js";
import { arrive } from "./chips.js";
import { OVERLAY_KEY, overlay } from "./statistics.js";
import { patch } from "./widgets.js";
import { chips, nameOf, ordinal, signed, verb } from "./words.js";

const SPEECH_MS = 3200;

export class Seat {
  face = el("div", { class: "portrait" });
  hole = el("div", { class: "hole" });
  label = el("span", { class: "label" });
  timer = el("span", { class: "timer" });
  tag = el("div", { class: "tag" });
  gain = el("div", { class: "gain" });
  speech = el("div", { class: "speech" });
  dealer = el("div", { class: "dealer", title: "Dealer" }, "D");
  plate = el("button", { class: "plate" }, this.label, this.timer);
  node = el("div", { class: "seat" }, this.face, this.hole, this.plate, this.dealer, this.tag, this.gain, this.speech);

  /** @param {number} chair @param {Element} deck Where cards come from. @param {(chair: number) => void} [onpick] */
  constructor(chair, deck, onpick) {
    this.chair = chair;
    this.deck = deck;
    this.plate.onclick = this.face.onclick = () => onpick?.(chair);
    if (!onpick) this.plate.tabIndex = -1;
  }

  /** @param {Scene} scene */
  show(scene) {
    const { hand } = scene;
    const sitter = scene.chairs[this.chair];
    const seat = hand?.players.findIndex((p) => p.chair === this.chair && p.name === sitter?.name) ?? -1;
    const player = hand?.players[seat];
    const collected = hand?.result?.collected[seat] ?? 0;
    const states = {
      empty: !sitter,
      own: this.chair === scene.own,
      out: Boolean(sitter && (player ? player.folded : hand || sitter.away || sitter.place)),
      acting: Boolean(player && (scene.focus ?? hand?.actor) === seat),
      winner: collected > 0,
      open: Boolean(player?.hole),
    };
    for (const [name, on] of Object.entries(states)) this.node.classList.toggle(name, on);
    this.node.dataset.name = sitter?.name ?? "";
    this.node.hidden = !sitter && !scene.vacancy;
    this.dealer.hidden = !hand || seat !== hand.players.length - 1;

    patch(this.face, [sitter?.name, sitter?.mood], () => sitter && avatar(sitter.name, sitter));
    const beyondCap = hand?.record?.cap ? Math.max(0, hand.setup.stacks[seat] - hand.record.cap) : 0;
    const stack = player ? player.stack + beyondCap + collected : (sitter?.stack ?? 0);
    this.#showPlate(scene, sitter, hand?.record?.unknown_stacks.includes(seat) ? null : stack);
    this.plate.title = this.label.querySelector(".overlay") ? OVERLAY_KEY : "";
    this.#showCards(hand, seat, states.own || Boolean(scene.revealing));
    const [kind, text] = sitter ? tagOf(sitter, hand, seat, states.own) : [];
    patch(this.tag, text, () => text && el("span", { class: kind }, capital(text)));
    const won = hand?.result?.won[seat] ?? 0;
    const gain = won > 0 && signed(won, scene.bigBlind, hand?.record);
    patch(this.gain, gain, () => gain && el("span", {}, gain));
    this.#showClock(states.acting ? scene.clock : undefined);
    if (hand) this.#showCue(hand, seat);
  }

  /** Talk, or else the manner of a bet after the flop, which is where a tell would be. @param {Hand} hand @param {number} seat */
  #showCue(hand, seat) {
    const cue = hand.cues?.find((each) => each.seat === seat);
    const last = hand.events.at(-1);
    const isBet = last?.event === "action" && last.action === "raise" && last.street !== "preflop";
    if (!cue || !(cue.line || isBet)) return;
    const bubble = el("span", {}, isBet && el("i", {}, capital(cue.gesture.text)), cue.line && el("q", {}, cue.line.text));
    if (patch(this.speech, [hand.number, hand.events.length], () => bubble)) setTimeout(() => bubble.remove(), SPEECH_MS);
  }

  /** @param {Scene} scene @param {Occupant | null} sitter @param {number | null} stack Null if it is not known. */
  #showPlate(scene, sitter, stack) {
    if (!sitter) return patch(this.label, scene.vacancy, () => el("b", {}, scene.vacancy));
    const counted = scene.overlay && this.chair !== scene.own && Boolean(sitter.hands) && sitter.stats;
    const amount = sitter.place ? `${ordinal(sitter.place)} place` : stack === null ? "?" : chips(stack, scene.bigBlind, scene.hand?.record);
    return patch(this.label, [sitter.name, amount, counted], () => [
      el("bdi", { class: "name" }, nameOf(sitter)),
      el("b", { class: "amount" }, amount),
      counted && overlay(counted),
    ]);
  }

  /** @param {Hand | null} hand @param {number} seat @param {boolean} keepsFolded */
  #showCards(hand, seat, keepsFolded) {
    /** @type {Player | undefined} */
    const player = hand?.players[seat];
    if (!hand || !player || (player.folded && !(keepsFolded && player.hole))) {
      return patch(this.hole, null, () => null);
    }
    const known = splitCards(player.hole ?? "");
    const names = Array.from({ length: hand.setup.game === "omaha" ? 4 : 2 }, (_, at) => known[at] ?? null);
    this.hole.classList.toggle("four", names.length === 4);
    if (patch(this.hole, [hand.number, player.hole], () => names.map(card)) && !hand.events.length) {
      [...this.hole.children].forEach((dealt, round) => arrive(dealt, this.deck, 30 * seat + 90 * round));
    }
  }

  /** @param {Scene["clock"]} clock */
  #showClock(clock) {
    if (!clock) return fill(this.timer);
    const spent = clock.seconds - (clock.ends - performance.now()) / 1000;
    const bar = el("i");
    setStyle(bar, { "animation-duration": `${clock.seconds}s`, "animation-delay": `${-spent}s` });
    fill(this.timer, bar);
  }
}

/** The tag's kind and text. @param {Occupant} sitter @param {Hand | null} hand @param {number} seat @param {boolean} own */
function tagOf(sitter, hand, seat, own) {
  const player = hand?.players[seat];
  if (sitter.place) return [];
  if (player?.made && hand?.events.some((event) => event.event === "show" && event.seat === seat)) {
    return ["made", player.made.split(",")[0].replace(/^a /, "")];
  }
  if (hand?.events.some((event) => event.event === "muck" && event.seat === seat)) return ["status", "mucks"];
  if (sitter.leaving) return ["status", "leaving"];
  if (sitter.connected === false) return ["status", "offline"];
  if (sitter.away) return ["status", "sitting out"];
  if (!hand || !player) return hand ? ["status", "next hand"] : [];
  const last = /** @type {Acted | undefined} */ (
    hand.events.findLast((event) => event.event === "action" && event.seat === seat)
  );
  if (!player.folded && !player.stack && !hand.result) return ["all-in", "all-in"];
  if (last?.street === hand.street && hand.actor !== seat && !hand.result) return [verb(last), verb(last)];
  return own && player.made && !player.folded ? ["made", player.made] : [];
}
