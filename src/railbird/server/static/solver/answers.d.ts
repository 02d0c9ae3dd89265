/** What the routes under /v1/solutions answer. */

export type Side = "oop" | "ip";
export type Player = { side: Side; name: string; seat: number; stack: number; hole: string | null; combos: number };
export type Game = { unit: "chips" | "prizes"; game: string; street: string; board: string; pot: number; stake: number; players: Player[]; bet: string; raise: string; max_raises: number | null };
export type Preview = Omit<Game, "players"> & { players: (Player & { grid: number[] })[]; streets: string[]; locked: Side | null; bytes: number | null; refusal: string | null };

export type Exploit = {
  locked: Side; lock: string; whole_seat: boolean; trust: number;
  ev: number; equilibrium_ev: number; best_ev: number; worst_ev: number; equilibrium_worst_ev: number;
  gain: number; risk: number; gain_percent: number; risk_percent: number;
};
export type Advice = { player: number; hole: string; best_line: { player: number | null; step: string; label: string; chance: number | null }[] };
export type Solution = Game & { id: string; ev: number[]; exploitability_percent: number; iterations: number; seconds: number; played: string[]; exploit: Exploit | null; advice: Advice[] };

export type Numbers = { equity: number | null; ev: number | null; strategy: (number | null)[]; values: (number | null)[] };
export type Group = Numbers & { share: number; combos: number };
export type Held = Group & {
  reached: boolean;
  range: string;
  kinds: (Group & { kind: string })[];
  classes: Record<string, Group & { fill: number }>;
  holdings: Record<string, Numbers & { class: string; kind: string; reach: number }>;
};
export type Choice = { action: string; step: string; label: string };
export type TreeNode = { line: string[]; board: string; pot: number; chance: number; rare: boolean; stage: string; player: number | null; actions: Choice[]; cards: string[]; players: Held[] };
export type Nodes = { equilibrium: TreeNode; exploit: TreeNode | null };
export type Bot = { name: string; kind: string; games: string[] };
