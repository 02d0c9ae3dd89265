/** Reading a profile's counts. */

import { GAMES } from "../shared/words.js";

/** @typedef {Record<string, [number, number]>} Counts Hits and chances, by statistic. */
/** @typedef {{name: string, stakes: string, hands: number, type: string, tier: string, stats: Counts}} Player */

/** A rate from fewer is shown as thin. */
export const FEW_CHANCES = 20;

/** @param {[number, number]} pair */
export function rateOf([hits, chances]) {
  return chances ? hits / chances : null;
}

/** The 95% Wilson interval. AF's is that of the share of bets among bets and calls. @param {string} key @param {[number, number]} pair */
export function intervalOf(key, [hits, chances]) {
  const [trials, z] = [key === "af" ? hits + chances : chances, 1.96];
  if (!trials) return null;
  const half = z * Math.sqrt((hits * (trials - hits)) / trials + (z * z) / 4);
  const ends = [-half, half].map((offset) => (hits + (z * z) / 2 + offset) / (trials + z * z));
  return key === "af" ? ends.map((share) => share / Math.max(1 - share, 1e-3)) : ends;
}

/** `cash_nl_1_2` as `Hold'em 1/2`. @param {string} stakes */
export function stakesText(stakes) {
  const words = stakes.split("_");
  const game = words.includes("plo") ? GAMES.omaha : words.includes("sd") ? GAMES.shortdeck : GAMES.holdem;
  if (words[0] === "sng") return `${game} sit-and-go, ${words.at(-1)?.replace("max", "-max")}`;
  return words[0] === "cash" ? `${game} ${words.slice(2).join("/")}` : stakes;
}
