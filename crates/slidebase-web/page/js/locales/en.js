/** @type {Record<string, string>} */
const WAYS = { U: "up", D: "down", L: "left", R: "right" };

/** @param {number} count */
const moves = (count) => (count === 1 ? "move" : "moves");
/** @param {number} count */
const parity = (count) => (count % 2 ? "odd" : "even");

export const en = {
  title: "slidebase: sliding puzzles with a tablebase",
  boards: "Boards",
  otherBoard: "Other…",
  tablebase: "Tablebase",
  settings: "Settings and keys",

  game: "Game",
  board: "Puzzle board",
  boardHelp: "Arrow keys slide a tile; with Shift, a whole line. Z undoes.",
  moves: "Moves",
  time: "Time",
  left: "Left",
  shuffle: "Shuffle",
  restart: "Back to the start",
  undo: "Undo",
  redo: "Redo",
  step: "Step",
  solve: "Solve",
  stop: "Stop",
  solved: "Solved!",
  solvedWithHelp: "Solved, with help",
  editingHint: "Pick two cells to swap",
  newPosition: "New position",
  /** @type {(name: string | null, row: number, column: number) => string} */
  tileAt: (name, row, column) => `${name ? `Tile ${name}` : "Blank"}, row ${row}, column ${column}`,
  /** @type {(name: string, way: string, count: number) => string} */
  slid: (name, way, count) => `${count > 1 ? `${count} tiles` : `Tile ${name}`} ${WAYS[way]}`,

  puzzle: "Puzzle",
  goal: "Goal",
  goalUsual: "Usual",
  goalLast: "Blank last",
  goalFirst: "Blank first",
  goalSnail: "Snail",
  goalCustom: "Your own",
  goalPresent: "Use this position",
  speed: "Solving speed",
  speedSlow: "Slow",
  speedNormal: "Normal",
  speedFast: "Fast",
  speedTimelapse: "Time-lapse",
  exactDistance: "Shuffle to an exact distance",
  needsFullTable: "Needs a full table",
  deal: "Deal",
  look: "What tiles show",
  lookNumbers: "Numbers",
  lookLetters: "Letters",
  lookColours: "Colours",
  lookPicture: "Picture",
  letterSample: "ABC",
  alphabet: "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
  loyd: "Sam Loyd’s 14-15",
  savePng: "Save PNG",

  position: "Position",
  positionHint: "Paste a position in any form",
  copyLink: "Copy link",
  copied: "Copied",
  load: "Load",
  swapTiles: "Swap tiles",
  replayMoves: "Moves to replay from here",
  replay: "Replay",
  notation: "Notation",
  notationBlank: "Blank’s way",
  notationTile: "Tile’s way",
  notationNumbers: "Tile numbers",

  shapeTitle: "Another board",
  width: "Width",
  height: "Height",
  shapeHint: "Click a cell to make it a hole, which no tile can cross.",
  /** @type {(side: number) => string} */
  shapeTooLarge: (side) =>
    `Sides go from 1 to 100. Holes can be drawn up to ${side}×${side}; past that, paste a position with # for each.`,
  /** @type {(row: number, column: number) => string} */
  holeAt: (row, column) => `Hole at row ${row}, column ${column}`,
  cancel: "Cancel",
  play: "Play",

  arrows: "An arrow key names",
  arrowsTile: "the way that the tile goes",
  arrowsBlank: "the way that the blank goes",
  theme: "Theme",
  themeLight: "Light",
  themeDark: "Dark",
  language: "Language",
  automatic: "Automatic",
  keySlide: "Slide a tile",
  keyLine: "Slide a whole line",
  keyUndo: "Undo, redo",
  done: "Done",

  proven: "Proven shortest",
  unproven: "Not proven shortest",
  searching: "searching…",
  /** @type {(count: number) => string} */
  movesLeft: (count) => `${moves(count)} left`,
  /** @type {(count: string) => string} */
  atLeast: (count) => `No solution is shorter than ${count}.`,
  legalMoves: "Legal moves, with the moves left after each",
  closer: "closer",
  farther: "farther",
  suggested: "suggested",
  copyLine: "Copy the line",
  /** @type {(seconds: number) => string} */
  searchLonger: (seconds) => `Search for ${seconds} s`,

  unsolvable: "Cannot be solved",
  loydStory: "Sam Loyd offered $1,000 to anyone who could slide the 14 and the 15 back into order. His money was safe.",
  parityRule:
    "Count the swaps that would sort the board, and the blank’s steps from its goal cell. Every move changes each " +
    "count by one. At the goal both are 0, so they must be both even or both odd.",
  /** @type {(swaps: number, steps: number) => string} */
  parityCounts: (swaps, steps) =>
    `Here the swaps are ${swaps} (${parity(swaps)}) and the steps ${steps} (${parity(steps)}). ` +
    "Slide any tile, and they will still differ.",
  parityInRoom:
    "One part of the board needs an odd number of swaps, and a round trip of the blank always makes an even number.",
  /** @type {(tile: string) => string} */
  shutIn: (tile) => `Tile ${tile} is shut in: tiles cannot pass each other in a dead end or a doorway of one cell.`,
  /** @type {(tile: string) => string} */
  ringOrder: (tile) => `Tile ${tile} is out of order on a ring, where tiles can go round but never pass each other.`,
  /** @type {(goal: string) => string} */
  solvableUnder: (goal) => `It can reach the goal “${goal}”`,

  review: "Your game",
  played: "Played",
  fewest: "Fewest",
  lost: "Lost",
  flawless: "Not one move lost: this is a shortest solution.",
  mistakesHint: "Pick a move to go back to it.",
  tooLongToReview: "This game is too long to review.",
  reviewChart: "The moves left after each move of the game",
  /** @type {(number: number) => string} */
  moveNumber: (number) => `Move ${number}`,
  /** @type {(played: string, better: string) => string} */
  betterTile: (played, better) => `slid ${played}; ${better} was better`,
  alreadySolved: "it was already solved",

  census: "All positions",
  logScale: "Log scale",
  histogram: "How many positions lie at each distance from the goal",
  states: "Solvable",
  mean: "Mean distance",
  diameter: "Greatest",
  atGoal: "This is the goal. Click a bar to play a position at that distance.",
  /** @type {(count: string, share: string) => string} */
  standing: (count, share) => `This position is harder than ${share} of them all. Positions at its distance: ${count}.`,
  /** @type {(count: string, distance: number) => string} */
  pointedBar: (count, distance) => `Positions at distance ${distance}: ${count}. Click to play one.`,
  /** @type {(distance: number) => string} */
  hardest: (distance) => `The hardest: ${distance} ${moves(distance)}`,

  tableMissing: "No table for this board yet",
  offerFull: "The table knows the distance of every position. It is built once, and kept on this computer.",
  offerPatterns: "Pattern tables make the search far faster. They are built once, and kept on this computer.",
  /** @type {(size: string) => string} */
  build: (size) => `Build it (${size})`,
  /** @type {(percent: string) => string} */
  building: (percent) => `Building the table: ${percent}`,
  playMeanwhile: "You can play in the meantime.",

  errorOffline: "The server does not answer. Is “slidebase serve” still running?",
  errorBusy: "The server is busy. Try again in a moment.",
  errorMissingTable: "That needs this board’s table, which is not built yet.",
  errorOutOfTime: "The search could not prove this in the time allowed.",
  errorPicture: "That file is not a picture that this browser can read.",
  /** @type {(cause: string) => string} */
  errorCause: (cause) => cause.charAt(0).toUpperCase() + cause.slice(1),
};
