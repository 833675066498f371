// The answers of the JSON API. Written from their Rust types by `WRITE_TYPES=1 cargo test -p slidebase-api typescript`.

export type AnalyseAnswer = {
  best_known?: number;
  goal?: string | null;
  /** Always true: any other attempt gets an [`IllegalReport`](super::IllegalReport). */
  legal: boolean;
  length: number;
  line_slides?: number;
  lost?: number | null;
  lower_bound?: number;
  metric?: string | null;
  mistakes?: Array<MistakeReport>;
  mistakes_left_out?: number | null;
  /** The player's moves, as they were read. */
  moves: string;
  obstacle?: Obstacle | null;
  outcome: Outcome;
  position: string;
  proven_from?: number | null;
  /** Why it is unsolvable. */
  reason?: string | null;
  remaining?: number | null;
  savings?: Array<SavingReport>;
  shortest?: number | null;
  solvable: boolean;
  /** The named goals that an unsolvable position could reach. */
  solvable_under?: Array<string> | null;
  solved?: boolean;
};

export type ApplyAnswer = {
  goal: string;
  goal_name: string;
  labels?: LabelsReport | null;
  length: number;
  line_slides: number;
  metric?: string | null;
  /** In the blank's notation, whichever they were given in. */
  moves: string;
  position: string;
  solved: boolean;
};

export type Audit = {
  agrees: boolean;
  source: string;
};

export type Availability = "ready" | "missing" | "building" | "none";

export type BoundReport = {
  goal?: string | null;
  linear_conflict: number | null;
  manhattan: number | null;
  metric?: string | null;
  obstacle?: Obstacle | null;
  patterns: number | null;
  position: string;
  /** Why it is unsolvable. */
  reason?: string | null;
  solvable: boolean;
  /** The named goals that an unsolvable position could reach. */
  solvable_under?: Array<string> | null;
};

export type ChoiceReport = {
  /** What is written on the tile, unless that is its number. */
  label?: string | null;
  length: number;
  move: string;
  optimal: boolean;
  tile: number;
};

export type DepthReport = {
  board: string;
  /** Whether every solvable position was reached. */
  complete: boolean;
  /** The greatest distance that was counted. */
  depth: number;
  goal: string;
  histogram: Array<number>;
  metric?: string | null;
  /** How many positions were reached. */
  states: number;
};

export type DistanceReport = {
  goal?: string | null;
  /** The heuristic that was asked for. */
  heuristic?: string | null;
  length: number | null;
  metric?: string | null;
  obstacle?: Obstacle | null;
  optimal: boolean;
  /** The set of pattern databases, where one was used. */
  patterns?: string | null;
  position: string;
  /** Why it is unsolvable. */
  reason?: string | null;
  solvable: boolean;
  /** The named goals that an unsolvable position could reach. */
  solvable_under?: Array<string> | null;
};

export type ErrorReport = {
  code: string;
  error: string;
  [fact: string]: unknown;
};

export type GoalReport = {
  goal: string;
  goal_name: string;
  labels?: LabelsReport | null;
};

export type IllegalReport = {
  error?: string | null;
  goal?: string | null;
  illegal_move: number | null;
  legal: boolean;
  metric?: string | null;
  moves: string | null;
  obstacle?: Obstacle | null;
  outcome: Outcome;
  position: string;
  /** Why it is unsolvable. */
  reason?: string | null;
  shortest: number | null;
  solvable: boolean;
  /** The named goals that an unsolvable position could reach. */
  solvable_under?: Array<string> | null;
  solved: boolean;
};

export type LabelsReport = {
  /** Whether the blank may end on any `?`. */
  blank_is_free: boolean;
  /** The label of each of those tiles, the blank first. */
  names: Array<string>;
  /** Whether a position may be written with those numbers. */
  numbered: boolean;
  /** One solved position, with its tiles numbered. */
  solved: string;
};

export type MistakeReport = {
  better: string;
  lost: number;
  /** The move, or the moves in a row, that led away. */
  move: string;
  number: number;
  position: string;
};

export type MovesReport = {
  goal?: string | null;
  /** The heuristic that was asked for. */
  heuristic?: string | null;
  length: number | null;
  metric?: string | null;
  moves: Array<ChoiceReport> | null;
  obstacle?: Obstacle | null;
  optimal: boolean;
  /** The set of pattern databases, where one was used. */
  patterns?: string | null;
  position: string;
  /** Why it is unsolvable. */
  reason?: string | null;
  solvable: boolean;
  /** The named goals that an unsolvable position could reach. */
  solvable_under?: Array<string> | null;
};

export type Obstacle = {
  kind: "parity";
} | {
  kind: "shut_in";
  tile: number;
} | {
  kind: "ring_order";
  tile: number;
};

export type Outcome = "solved" | "unfinished" | "illegal" | "unreadable" | "rightly_unsolvable" | "wrongly_unsolvable";

export type SampleReport = {
  goal?: string | null;
  length?: number | null;
  lower_bound?: number | null;
  metric?: string | null;
  position: string;
};

export type SavingReport = {
  better: string;
  move: string;
  number: number;
  saved: number;
};

export type ShortenReport = {
  goal?: string | null;
  length: number;
  metric?: string | null;
  moves: string;
  position: string;
  saved: number;
};

export type SolveAnswer = {
  /** How many shortest solutions there are, where they are listed. */
  count?: number | null;
  goal?: string | null;
  /** The heuristic that was asked for. */
  heuristic?: string | null;
  length: number | null;
  lower_bound: number | null;
  method: string | null;
  metric?: string | null;
  moves: string | null;
  nodes: number | null;
  obstacle?: Obstacle | null;
  optimal: boolean;
  /** The set of pattern databases, where one was used. */
  patterns?: string | null;
  position: string;
  /** Why it is unsolvable. */
  reason?: string | null;
  solutions?: Array<string> | null;
  solvable: boolean;
  /** The named goals that an unsolvable position could reach. */
  solvable_under?: Array<string> | null;
  stages?: Array<StageReport>;
};

export type StageReport = {
  length: number;
  moves: string;
  name: string;
  optimal?: boolean | null;
};

export type StatsReport = {
  audit: Audit | null;
  board: string;
  diameter: number;
  /** What theory says that `states` must be. */
  expected_states: number;
  goal: string;
  /** Some of the farthest positions; the histogram's last count says how many there are. */
  hardest: Array<string>;
  histogram: Array<number>;
  mean: number;
  median: number;
  metric?: string | null;
  states: number;
};

export type TableReport = {
  /** Whether it is built as soon as a question needs it. */
  automatic: boolean;
  bytes: number | null;
  damaged: boolean;
  kind: string | null;
  memory: number | null;
  name: string | null;
  problem?: ErrorReport | null;
  progress: number | null;
  state: Availability;
};

export type TablesAnswer = {
  /** Whether it is built as soon as a question needs it. */
  automatic: boolean;
  bytes: number | null;
  damaged: boolean;
  goal: string;
  goal_name: string;
  kind: string | null;
  labels?: LabelsReport | null;
  memory: number | null;
  name: string | null;
  problem?: ErrorReport | null;
  progress: number | null;
  /** A smaller table, which answers until this one is built. */
  stand_in?: TableReport | null;
  state: Availability;
};

export type Tag = {
  id?: unknown;
  seconds?: number | null;
};
