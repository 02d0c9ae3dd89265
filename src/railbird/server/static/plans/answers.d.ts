/** What the routes under /v1/plans answer. */

import type { Clone } from "../profiles/clone.js";

/** A bot, or else a player of the library, or without a name the room's pool. */
export type Subject = { bot?: string; name?: string | null; room?: string | null; stakes?: string | null };

export type Evidence = { text: string; hits: number; chances: number; rate: number | null; sound_rate: number | null; is_real: boolean };
export type Gain = { bb_per_100: number; ci95: number | null };
export type Advice = Gain & { rule: string; text: string; evidence: Evidence; against_sound: Gain };

export interface Plan {
  id: string;
  subject: Subject;
  made: string;
  clone: Omit<Clone, "toml" | "draft"> | null;
  seats: number;
  stack: number;
  rake: number;
  rake_cap: number | null;
  /** What the gains mean. */
  scope: string;
  deals: number;
  real_hands: number | null;
  advice: Advice[];
  together: Gain;
  left_out: { text: string; why: string }[];
}

export type Listed = { id: string; error?: string; subject: Subject; made: string; seats: number; stack: number; rules: number };
