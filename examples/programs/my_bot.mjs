// A tight bot that bets its made hands, and calls by the pot odds.
//
//   railbird match "cmd:node examples/programs/my_bot.mjs" chump
import { createInterface } from "node:readline";

const RANKS = "23456789TJQKA";

/** From 0 to 1: a rough guess at how often the hand is best. */
function strength({ hole, made }, board) {
  const [low, high] = [hole[0], hole[2]].map((rank) => RANKS.indexOf(rank)).sort((a, b) => a - b);
  if (!board) return low === high ? 0.6 + high / 30 : (high + low) / 30;
  if (/straight|flush|full|four/.test(made)) return 0.9;
  const ranks = [...board].map((letter) => RANKS.indexOf(letter));
  const pairs = [low, high].filter((rank) => ranks.includes(rank));
  if (pairs.length === 2) return 0.9;
  if (!pairs.length && low !== high) return 0.15;
  return Math.max(low, ...pairs) >= Math.max(...ranks) ? 0.7 : 0.4;
}

function act({ players, seat, board, pot, legal }) {
  const me = players[seat];
  const chance = strength(me, board);
  const odds = legal.to_call / (pot + legal.to_call);
  if (legal.can_raise && chance >= (odds > 0.26 ? 0.85 : 0.6)) {
    const size = me.bet + legal.to_call + Math.floor(((pot + legal.to_call) * 2) / 3);
    const to = Math.min(Math.max(size, legal.min_to), legal.max_to);
    return { action: "raise", to, reason: "this hand is usually best" };
  }
  if (!legal.to_call) return { action: "check" };
  return { action: chance >= odds + 0.1 ? "call" : "fold" };
}

for await (const line of createInterface({ input: process.stdin })) {
  const message = JSON.parse(line);
  if (message.turn) console.log(JSON.stringify({ turn: message.turn, ...act(message) }));
}
