/** Tables that make a good evening. */

/** @import { Game } from "./protocol" */
/** @typedef {{title: string, line: string, game: Game, tournament: string | null, bots: string[]}} Suggestion */

/** @type {Suggestion[]} */
export const SUGGESTIONS = [
  {
    title: "Home game",
    line: "Five characters, each with a leak to find",
    game: "holdem",
    tournament: null,
    bots: ["sheriff", "magpie", "kettle", "tourist", "peacock"],
  },
  {
    title: "Full ring",
    line: "Nine seats, from a rock to a maniac",
    game: "holdem",
    tournament: null,
    bots: ["firecracker", "granite", "barnacle", "abacus", "wildfire", "trapdoor", "stepladder", "church_mouse"],
  },
  {
    title: "Heads-up",
    line: "Our strongest bot, and it learns you",
    game: "holdem",
    tournament: null,
    bots: ["best"],
  },
  {
    title: "Sit-and-go",
    line: "Six start, the blinds rise, two are paid",
    game: "holdem",
    tournament: "sng_6max",
    bots: ["abacus", "sledgehammer", "best", "kettle", "church_mouse"],
  },
  {
    title: "Pot-limit Omaha",
    line: "Four cards each, and everyone has a draw",
    game: "omaha",
    tournament: null,
    bots: ["stepladder", "magpie", "wildfire", "abacus", "barnacle"],
  },
  {
    title: "Short deck",
    line: "No card below a six; a flush beats a full house",
    game: "shortdeck",
    tournament: null,
    bots: ["firecracker", "sheriff", "trapdoor", "peacock", "granite"],
  },
];
