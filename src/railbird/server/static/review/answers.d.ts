/** What the routes under /v1/reviews answer. Amounts are in big blinds. */

import type { Source } from "../library/answers";

/** Against sound play, or only against these opponents. */
export type Fault = "sound" | "opponent";

export interface Option {
  action: string;
  label: string;
  value_bb: number;
  sound_bb: number | null;
  reason: string;
  is_played: boolean;
  is_best: boolean;
}

export interface Decision {
  /** The hand's id in the library. */
  line: number;
  seat: number;
  position: string;
  /** The actions before it. */
  step: number;
  street: string;
  hole: string;
  board: string;
  story: string;
  pot_bb: number;
  to_call_bb: number;
  cost_bb: number;
  ci95: number | null;
  error: Fault | null;
  method: "solver" | "charts" | "sampled";
  /** Empty where only two were compared, as in Omaha. */
  options: Option[];
  played: string;
  instead: string;
  reason: string;
  can_solve: boolean;
}

export type Split = { name: string; times: number; chances: number; cost_bb: number };

export interface Leak {
  spot: string;
  played: string;
  advised: string;
  title: string;
  where: string;
  is_clear: boolean;
  error: Fault | null;
  times: number;
  chances: number;
  cost_bb: number;
  ci95: number | null;
  bb_per_100: number;
  splits: Record<"seat" | "pot" | "size", Split[]>;
  examples: Decision[];
}

export interface Review {
  player: string;
  room: string;
  /** The name under which a clone of the room's pool is saved, if it is. */
  pool_clone: string;
  hands: number;
  known_hands: number;
  compared: number;
  table: { seats: number; stack: number; rake: { share: number; cap_bb: number | null } | null };
  leaks: Leak[];
  costliest: Decision[];
}

export type Sessions = { hands: number; days: { date: string; hands: number }[]; sources: Source[] };
