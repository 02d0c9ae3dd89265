/** The game's own no-limit hold'em. It knows nothing of Railbird, and a hand is plain JSON. */

export const SMALL_BLIND = 1;
export const BIG_BLIND = 2;
const RANKS = "23456789TJQKA";
const NAMES = ["high card", "a pair", "two pair", "three of a kind", "a straight", "a flush", "a full house", "four of a kind", "a straight flush"];

/** `random` gives numbers from 0 up to 1. Every stack must cover more than the big blind. */
export function deal(stacks, button, random) {
  const deck = [...RANKS].flatMap((rank) => [..."cdhs"].map((suit) => rank + suit));
  const draw = (count) => Array.from({ length: count }, () => deck.splice(Math.floor(random() * deck.length), 1)[0]);
  const seats = stacks.map((start) => ({ start, stack: start, bet: 0, hole: draw(2), folded: false, acted: false, won: 0 }));
  const hand = { button, seats, coming: draw(5), board: [], actions: [], leastRaise: BIG_BLIND, actor: null };
  const [, bigBlind] = [SMALL_BLIND, BIG_BLIND].map((blind, place) => {
    const seat = (button + 1 + place) % seats.length;
    return putIn(seats[seat], blind), seat;
  });
  moveOn(hand, bigBlind);
  return hand;
}

export const potOf = (hand) => hand.seats.reduce((pot, seat) => pot + seat.start - seat.stack, 0);
export const inHand = (hand) => hand.seats.filter((seat) => !seat.folded);
const highestBet = (hand) => Math.max(...hand.seats.map((seat) => seat.bet));

/** What the player to act may do. A short all-in does not reopen the raising. */
export function choices(hand) {
  const me = hand.seats[hand.actor];
  const highest = highestBet(hand);
  const most = me.bet + me.stack;
  const isOpen = !me.acted || highest - me.bet >= hand.leastRaise;
  const hasRival = inHand(hand).some((seat) => seat !== me && seat.bet + seat.stack > highest);
  const least = Math.min(most, highest + hand.leastRaise);
  return { toCall: Math.min(highest, most) - me.bet, canRaise: isOpen && hasRival && most > highest, isBet: !highest, least, most };
}

/** `action` is fold, check, call or raise, and `to` a raise's total for the street. */
export function act(hand, action, to) {
  const seat = hand.actor;
  const me = hand.seats[seat];
  const { toCall, canRaise, least, most } = choices(hand);
  const allowed = { fold: true, check: !toCall, call: toCall > 0, raise: canRaise && to >= least && to <= most };
  if (!allowed[action]) throw new Error(`seat ${seat} cannot ${action} here`);
  if (action === "raise") hand.leastRaise = Math.max(hand.leastRaise, to - highestBet(hand));
  if (action === "fold") me.folded = true;
  else putIn(me, action === "raise" ? to - me.bet : toCall);
  me.acted = true;
  hand.actions.push(action === "raise" ? { seat, action, to } : { seat, action });
  moveOn(hand, seat);
}

function putIn(seat, chips) {
  seat.stack -= chips;
  seat.bet += chips;
}

/** Find the next to act, deal the next street, or end the hand, which leaves `actor` null. */
function moveOn(hand, last) {
  const able = inHand(hand).filter((seat) => seat.stack);
  const isDue = (seat) => able.includes(seat) && (seat.bet < highestBet(hand) || (!seat.acted && able.length > 1));
  hand.actor = clockwise(hand, last).find((seat) => isDue(hand.seats[seat])) ?? null;
  if (hand.actor !== null) return;
  for (const seat of hand.seats) Object.assign(seat, { bet: 0, acted: false });
  if (inHand(hand).length === 1 || hand.board.length === 5) return sharePots(hand);
  hand.board = hand.coming.slice(0, Math.max(3, hand.board.length + 1));
  hand.leastRaise = BIG_BLIND;
  moveOn(hand, hand.button);
}

const clockwise = (hand, last) => hand.seats.map((_, step) => (last + 1 + step) % hand.seats.length);

/** Each all-in caps a pot. Odd chips go to the winners nearest the button's left. */
function sharePots(hand) {
  const paid = (seat) => seat.start - seat.stack;
  const live = clockwise(hand, hand.button).map((seat) => hand.seats[seat]).filter((seat) => !seat.folded);
  const worth = (seat) => (live.length > 1 ? strength([...seat.hole, ...hand.board]) : 0);
  let floor = 0;
  for (const cap of [...new Set(live.map(paid))].sort((a, b) => a - b)) {
    const pot = hand.seats.reduce((sum, seat) => sum + Math.max(0, Math.min(paid(seat), cap) - floor), 0);
    const rivals = live.filter((seat) => paid(seat) >= cap);
    const winners = rivals.filter((seat) => worth(seat) === Math.max(...rivals.map(worth)));
    winners.forEach((seat, place) => (seat.won += Math.floor(pot / winners.length) + (place < pot % winners.length)));
    floor = cap;
  }
}

/** Of the best five cards, as a number whose first digit in base 13 is the kind of hand. */
function strength(cards) {
  if (cards.length > 5) return Math.max(...cards.map((_, left) => strength(cards.toSpliced(left, 1))));
  const all = cards.map((card) => RANKS.indexOf(card[0]));
  const count = (rank) => all.filter((other) => other === rank).length;
  const sorted = all.toSorted((a, b) => count(b) - count(a) || b - a);
  const isWheel = sorted.join() === "12,3,2,1,0";
  const isStraight = isWheel || (count(sorted[0]) === 1 && sorted[0] - sorted[4] === 4);
  const isFlush = cards.every((card) => card[1] === cards[0][1]);
  const paired = { 22111: 1, 22221: 2, 33311: 3, 33322: 6, 44441: 7 }[sorted.map(count).join("")];
  const kind = isStraight && isFlush ? 8 : isFlush ? 5 : isStraight ? 4 : (paired ?? 0);
  return (isWheel ? [3, 0, 0, 0, 0] : sorted).reduce((value, rank) => 13 * value + rank, kind);
}

export const nameOfHand = (cards) => NAMES[Math.floor(strength(cards) / 13 ** 5)];
