import type * as Api from "./answers.js";

/** Loads the solver. `wasm` is the bytes of `slidebase.wasm`, if they are not to be read from beside this file. */
export function load(wasm?: BufferSource): Promise<Slidebase>;

/** Text in any form that slidebase reads, such as `"4 1 3/7 2 5/0 8 6"`; or rows of numbers, with 0 for the blank. */
export type Position = string | number[] | number[][];

/** Where the blank goes. */
export type Move = "U" | "D" | "L" | "R";

export interface GoalOptions {
  /** `usual` (the default), `last`, `first`, `snail`, a stage such as `top-row`, a position, or rows of labels. */
  goal?: Position;
  /** What counts as one move: a tile (the default), or a slide of a whole line. */
  metric?: "tiles" | "slides";
  /** Any other option of the command of the same name, in camel case, such as `maxMoves`. */
  [option: string]: unknown;
}

export interface Options extends GoalOptions {
  /** How moves are read and written: the blank's way (the default), the tile's way, or the tiles' numbers. */
  notation?: "blank" | "tile" | "numbers";
  /** Seconds of search, 0 to 30. By default a board of up to 16 cells gets 10 to find a proof, and a larger one 1. */
  timeLimit?: number;
}

export type Solution = Api.SolveAnswer & Api.Tag;
export type Choices = Api.MovesReport & Api.Tag;
export type Analysis = Api.AnalyseAnswer & Api.Tag;
export type Stats = Api.StatsReport;

/**
 * Every call blocks until it has its answer, so call from a worker on boards of more than 16 cells. Small tables
 * are built on first use. A `board` is `"WxH"`, `"twelve"` or a goal position. Bad input throws a `SlidebaseError`.
 */
export interface Slidebase {
  /** The first move of the best solution found; null at the goal, and if there is no solution. */
  hint(position: Position, options?: Options): Move | null;
  solve(position: Position, options?: Options): Solution;
  distance(position: Position, options?: Options): Api.DistanceReport & Api.Tag;
  moves(position: Position, options?: Options): Choices;
  /** The lower bounds on the distance. */
  bound(position: Position, options?: GoalOptions): Api.BoundReport & Api.Tag;
  /** Fewer moves that end at the same position. */
  shorten(position: Position, moves: string, options?: Options): Api.ShortenReport & Api.Tag;
  /** Where a player's moves lost ground. */
  analyse(position: Position, moves: string, options?: Options): Analysis;
  /** The position after some moves. */
  apply(position: Position, moves: string, options?: Options): Api.ApplyAnswer & Api.Tag;
  /** A uniformly random solvable position. The same seed gives the same one. */
  sample(board: Position, options?: GoalOptions & { distance?: number | "max"; seed?: number | bigint }): Api.SampleReport;
  /** It needs the board's full table. */
  stats(board: Position, options?: GoalOptions): Stats;
  /**
   * Builds the board's table, and returns its bytes, for `addTable` now or on a later visit. If `onProgress` throws,
   * it is not called again, and its exception is thrown from here when the build ends.
   */
  buildTable(board: Position, options?: GoalOptions & { onProgress?: (share: number) => void }): Uint8Array;
  /** Answers from this table from now on. A file written by `slidebase generate` will do. */
  addTable(bytes: Uint8Array): void;
}

export class SlidebaseError extends Error {
  code: "bad_input" | "missing_table" | "out_of_time" | "internal";
  /** The `kind` of error and its facts, such as the `line` at fault, for wording it yourself. */
  facts: Record<string, unknown>;
}
