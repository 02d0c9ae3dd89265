/** An evening at the tavern. All that a game needs of Railbird is in this file. */

import { act, BIG_BLIND, deal, inHand, SMALL_BLIND } from "./rules.js";

export const NAMES = ["You", "kettle", "granite", "barnacle", "wildfire", "magpie", "sheriff"];
const BUY_IN = 200;
const TABLE = "tavern";

export class Game {
  /** `saved` is what `save` gave. Without it, a new game starts from `seed`. */
  constructor(cast, { saved, seed }) {
    this.cast = cast;
    cast.forget(TABLE);
    if (saved) {
      const { state, table } = JSON.parse(saved);
      this.state = state;
      if (table) cast.restore(TABLE, table);
    } else {
      this.state = { dice: seed, seed, number: 0, skill: "", moods: {} };
      this.nextHand();
    }
  }

  /** The game's own state, and the characters' memory beside it. */
  save() {
    return JSON.stringify({ state: this.state, table: this.cast.save(TABLE) });
  }

  nextHand() {
    const { state } = this;
    const left = NAMES.map((_, seat) => (state.hand ? state.hand.seats[seat].stack + state.hand.seats[seat].won : 0));
    const stacks = left.map((stack) => (stack > BIG_BLIND ? stack : BUY_IN));
    const random = () => (state.dice = (Math.imul(state.dice, 1664525) + 1013904223) >>> 0) / 2 ** 32;
    state.hand = deal(stacks, state.number++ % NAMES.length, random);
    Object.assign(state, { cues: {}, reasons: [] });
  }

  /** What the character to act will do. Asking again gives the same answer. */
  ask() {
    const { hand, seed, skill } = this.state;
    const seat = hand.actor;
    return this.cast.decide({ ...this.#told(), bot: NAMES[seat] + skill, seat, hole: hand.seats[seat].hole.join(""), seed });
  }

  /** Play an answer from `ask`, or the player's own `{ action, to }`. */
  play({ action, to, cue, reason }) {
    const { hand, cues, reasons, moods } = this.state;
    const name = NAMES[hand.actor];
    act(hand, action, to);
    if (cue) (cues[name] = cue), reasons.push({ name, reason });
    if (hand.actor !== null) return;
    const told = this.#told();
    if (inHand(hand).length > 1) hand.seats.forEach(({ folded, hole }, seat) => folded || (told.players[seat].shown = hole.join("")));
    for (const { name, mood, cue } of this.cast.record(told).players) {
      if (cue) (cues[name] = cue), (moods[name] = mood.label);
    }
  }

  /** What everyone at the table can see. */
  #told() {
    const { button, seats, board, actions } = this.state.hand;
    const players = seats.map(({ start }, seat) => ({ name: NAMES[seat], stack: start }));
    return { table: TABLE, small_blind: SMALL_BLIND, big_blind: BIG_BLIND, button, players, board: board.join(""), actions };
  }
}
