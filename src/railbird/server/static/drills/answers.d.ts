/** What the drills' routes send. docs/reference/study/drills.md describes each field. */

import { Hand, Move } from "../table/protocol";

/** `cost_bb` is the mean for one spot. */
export type Score = { answers: number; right: number; cost_bb: number | null };

export interface Listed extends Score {
  id: number;
  title: string;
  player: string;
  opponent: string | null;
  seats: number;
  stack: number;
  rake: { share: number; cap_bb: number | null } | null;
  used: number;
  recent: Score;
  kinds: KindScore[];
}

export interface KindScore extends Score {
  title: string;
  /** Whether each of the last answers was right, oldest first. */
  latest: boolean[];
  /** Of the spots to come. */
  share: number;
  dry: boolean;
}

export interface Drill extends Listed {
  history: (Score & { first: number; time: number })[];
}

export type Choice = Move & { label: string; amount_bb: number | null; pot_share: number | null };

export interface Spot {
  id: number;
  situation: string;
  seat: number;
  hand: Hand;
  pot_odds: number;
  options: Choice[];
}

export type Verdict = "best" | "close" | "miss";

export interface Valued {
  value_bb: number;
  sound_bb: number | null;
  ci95: number | null;
  chance: number;
  reason: string;
  cost_bb: number;
  verdict: Verdict;
  error: "sound" | "opponent" | null;
}

export interface Graded {
  choice: number;
  best: number;
  method: "solver" | "charts" | "sampled";
  options: Valued[];
  kind: string;
  rule: { text: string; option: number | null } | null;
  ranges: { seat: number; grid: number[]; width: number; hole: string }[];
  drill: Listed;
}
