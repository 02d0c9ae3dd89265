/** What the server sends. docs/reference/server/protocol.md describes each field. */

export type Game = "holdem" | "omaha" | "shortdeck";
export type Kind = "fold" | "check" | "call" | "raise";
export type Move = { action: Kind; to: number | null };

export interface Bot {
  name: string;
  kind: "cast" | "style" | "preset" | "saved";
  description: string;
  games: Game[];
  stats: Record<string, number> | null;
}

export interface Options {
  name: string;
  game: Game;
  chairs: number;
  small_blind: number;
  big_blind: number;
  ante: number;
  button_blind: boolean;
  stack: number;
  clock: number;
  pace: number;
  adviser: string;
  tournament: string | null;
}

export interface Sitter {
  name: string;
  bot: string | null;
  spec: string | null;
  mood: string | null;
  stack: number;
  won: number;
  away: boolean;
  leaving: boolean;
  connected: boolean;
  hands: number;
  style: string;
  stats: Record<string, [number, number]>;
}

export interface Tournament {
  started: boolean;
  over: boolean;
  level: number;
  small_blind: number;
  big_blind: number;
  ante: number;
  hands_left: number | null;
  buy_in: number;
  prizes: number[];
  finishers: { name: string; place: number; prize: number; hand: number }[];
}

export interface Table {
  type: "table";
  id: string;
  options: Options;
  chairs: (Sitter | null)[];
  hands: number;
  dealing: boolean;
  paused: boolean;
  tournament: Tournament | null;
  rematch: string | null;
  chair: number | null;
  host: boolean;
  removed: boolean;
}

export interface Player {
  name: string;
  chair: number;
  stack: number;
  bet: number;
  folded: boolean;
  hole: string | null;
  made: string | null;
}

export interface Acted {
  event: "action";
  seat: number;
  street: string;
  action: Kind;
  to: number;
  paid: number;
  raises: number;
  all_in: boolean;
}

export type HandEvent =
  | Acted
  | { event: "board"; street: string; cards: string }
  | { event: "show"; seat: number; cards: string }
  | { event: "muck"; seat: number }
  | { event: "end" };

/** What a hand of the library has beyond a live one. Its amounts are in chips too, each worth `unit`. */
export interface Recorded {
  unit: number;
  currency: string | null;
  positions: string[];
  unknown_stacks: number[];
  dead_money: number;
  cap: number | null;
  bomb_pot: boolean;
  double_board: boolean;
  /** Those after the first, as far as they are dealt. */
  boards: string[];
  rake: number;
  side_money: number[];
  /** The record says who won. */
  settled: boolean;
}

export type Phrase = { id: string; text: string };
export type Cue = { seat: number; think_ms: number; gesture: Phrase; line: Phrase | null };

export interface Hand {
  number: number;
  setup: { game: Game; stacks: number[]; blinds: number[]; antes: number[]; big_blind: number; payouts: number[] };
  players: Player[];
  street: string;
  board: string;
  pot: number;
  pots: { amount: number; seats: number[] }[];
  actor: number | null;
  events: HandEvent[];
  /** Only in a live hand. */
  cues?: Cue[];
  record?: Recorded;
  result: { won: number[]; collected: number[]; winners: number[][]; best: string } | null;
}

export interface LiveHand extends Hand {
  type: "hand";
  seat: number | null;
  clock: number | null;
  turn: number | null;
  legal: { to_call: number; can_raise: boolean; min_to: number; max_to: number } | null;
  menu: { label: string; to: number }[] | null;
}

export interface Reasoning {
  reason: string;
  mix: (Move & { chance: number; reason: string })[];
  facts: Record<string, number | string>;
}

export type Hint = Reasoning & Move & { type: "hint"; turn: number };
export type Read = { seat: number; model: string; own: boolean; width: number; grid: number[] | null };
export type Thought = Reasoning & { event: number; reads: Read[] };
export type Replay = { seat: number | null; bots: (string | null)[]; frames: Hand[]; thoughts: Thought[]; solver: { streets: string[]; history: string; bots: (string | null)[] } };
export type Summary = { number: number; big_blind: number; board: string; hole: string | null; won: number | null };

export type Message =
  | Table
  | LiveHand
  | Hint
  | { type: "welcome"; protocol: number; secret: string; run: string }
  | { type: "error"; status: number; detail: string; field: string | null };
