/** What the routes under /v1/library answer. docs/reference/study/library.md defines the figures. */

import type { Counts } from "../profiles/counts.js";
import type { Replay } from "../table/protocol";

export type Person = { name: string; room: string; hands: number };
/** Labels by statistic, by street. */
export type Sections = Record<string, Record<string, string>>;

export interface Contents {
  hands: number;
  games: { room: string; stakes: string; currency: string | null; hands: number }[];
  total_players: number;
  players: Person[];
  seats: string[];
  pots: string[];
  sections: Sections;
}

/** Money is null where it does not add up, as over several tournaments. */
export interface Won {
  hands: number;
  net: number | null;
  all_in_net: number | null;
  rake: number | null;
  rake_contributed: number | null;
  bb: number;
  bb_per_100: number;
  ci95: number | null;
  all_in_bb: number;
  all_in_bb_per_100: number;
  all_in_ci95: number | null;
}

export type Curves = Record<"total" | "showdown" | "non_showdown" | "expected", number[]>;

export interface Account extends Won {
  name: string;
  room: string;
  currency: string | null;
  tournament: boolean;
  all_ins: number;
  rake_bb: number;
  rake_contributed_bb: number;
  by_stakes: (Won & { stakes: string })[];
  by_seat: (Won & { seat: string })[];
  by_date: (Won & { date: string | null })[];
  graph: { hands: number[]; money: Curves | null; bb: Curves };
}

export type Results = { unsettled: number; accounts: Account[] };

export type Counted = { hands: number; stats: Counts; pool: { hands: number; stats: Counts } | null };
export type Report = Counted & { name: string | null; room: string; by_seat: (Counted & { seat: string })[]; by_stakes: (Counted & { stakes: string })[] };

export interface Listed {
  id: number;
  number: string | null;
  time: string | null;
  room: string;
  stakes: string;
  currency: string | null;
  player: string;
  place: number;
  seat: string;
  cards: string | null;
  board: string;
  line: string;
  pot_kind: string;
  pot: number;
  pot_bb: number;
  net: number | null;
  net_bb: number | null;
}

export type Whole = Listed & { text: string; phh: string; replay: Replay };
export type Source = { id: number; kind: "file" | "upload" | "table"; name: string; hands: number };
