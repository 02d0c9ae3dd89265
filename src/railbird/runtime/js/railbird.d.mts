/** Load the cast. Give `wasm`, the bytes of railbird.wasm, where a bundler has moved that file. */
export function open(options?: { wasm?: BufferSource }): Promise<Cast>;

/** Each call throws a `RequestError` if its request is at fault, and then changes nothing. */
export interface Cast {
  /** What a character does. */
  decide(request: Question | string): Answer;
  /** Show a finished hand to a table's characters, and get their moods and cues. */
  record(hand: FinishedHand | string): Company;
  /** A table's whole state, to keep in a saved game; null if the table is not known. */
  save(table: string): TableState | null;
  restore(table: string, state: TableState | string): Company;
  forget(table: string): void;
  readonly bots: { name: string; description: string; tell: Reliability | null }[];
  /** The career's tables that this cast can fill, easiest first. */
  readonly career: CareerTable[];
  /** The default text of every gesture and line, by id. */
  readonly gestures: Record<string, string>;
  readonly lines: Record<string, string>;
  readonly memoryBytes: number;
}

export class RequestError extends Error {
  /** The place of the fault, such as `actions[2].to`. */
  field: string;
  detail: string;
}

export interface CareerTable {
  name: string;
  description: string;
  bots: string[];
  hands: number;
  bb_per_100: Record<"beginner" | "regular", { mean: number; ci95: number }>;
}

/** Of a character's bets after the flop, how often its hand is what the sign `means`. */
export interface Reliability {
  sign: string;
  means: "strong" | "weak";
  bets: number;
  signs: number;
  with_sign: number | null;
  ci95: number | null;
  without_sign: number | null;
}
