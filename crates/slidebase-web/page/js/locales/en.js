import { errors } from "./en-errors.js";

/** @type {Record<string, string>} */
const WAYS = { U: "up", D: "down", L: "left", R: "right" };

/** @type {(count: number, metric: string) => string} */
const moves = (count, metric) => (metric === "slides" ? "slide" : "move") + (count === 1 ? "" : "s");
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
  slides: "Slides",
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
  lastGame: "Back to the last game",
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
  goalTopRow: "Top row",
  goalLeftColumn: "Left column",
  goalFringe: "Top row and left column",
  goalRows: "Each in its row",
  goalColumns: "Each in its column",
  nextRow: "Next row",
  ownWords: "Words or colours…",
  wordsTitle: "A goal of your own",
  wordsHint:
    "Write the goal in rows of letters, words or names of colours, with 0 for the blank. Equal tiles can stand in " +
    "for each other, and ? is any tile.",
  wordsSample: "red red red\nwhite white white\nblue blue 0",
  rateYourMind:
    "Only the last two letters are swapped, which looks like Sam Loyd’s impossible puzzle. But there are two Rs and " +
    "two As. Swapping a pair of equal letters as well shows nowhere, and two swaps can be done. The trap is to " +
    "leave every R and A where it already looks right.",
  goalCustom: "Your own",
  metric: "Count",
  metricTiles: "Each tile",
  metricSlides: "Line slides",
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
  makeGoal: "Make this position the goal",
  replayMoves: "Moves to replay from here",
  replay: "Replay",
  notation: "Notation",
  notationBlank: "Blank’s way",
  notationTile: "Tile’s way",
  notationNumbers: "Tile numbers",
  notationHelp: {
    blank: "U, D, L, R: the blank goes up, down, left, right.",
    tile: "U, D, L, R: tiles go up, down, left, right. L2 moves two.",
    numbers: "Each number is the tile to slide.",
  },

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
  keyEscape: "Stop; leave a field",
  keyLoad: "Load the typed position",
  done: "Done",

  proven: "Proven shortest",
  unproven: "Not proven shortest",
  searching: "searching…",
  /** @type {(count: number, metric: string) => string} */
  movesLeft: (count, metric) => `${moves(count, metric)} left`,
  /** @type {(count: string) => string} */
  atLeast: (count) => `No solution is shorter than ${count}.`,
  legalMoves: "Legal moves, with the moves left after each",
  closer: "closer",
  level: "level",
  farther: "farther",
  /** @type {(count: number) => string} */
  thenLeft: (count) => `${count} left`,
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
  partlyProven: "This game is too long to prove from its start, so only its end is judged.",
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
  atGoal: "This is the goal. Pick a bar to play a position at that distance.",
  amongEasiest: "This is one of the easiest positions.",
  /** @type {(share: string) => string} */
  harderThan: (share) => `This position is harder than ${share} of them all.`,
  /** @type {(count: string) => string} */
  asFar: (count) => `Positions at its distance: ${count}.`,
  /** @type {(count: string, distance: number, clicks: boolean) => string} */
  pointedBar: (count, distance, clicks) =>
    `Positions at distance ${distance}: ${count}.${clicks ? " Click to play one." : ""}`,
  playPointed: "Play one of them",
  /** @type {(distance: number, metric: string) => string} */
  hardest: (distance, metric) => `The hardest: ${distance} ${moves(distance, metric)}`,

  tableMissing: "No table for this board yet",
  betterTable: "A better table can be built",
  offerFull: "The table knows the distance of every position. It is built once, and kept on this device.",
  offerPatterns: "Pattern tables make the search far faster. They are built once, and kept on this device.",
  offerLarger: "Larger tables prove hard positions sooner. They are built once, and kept on this device.",
  /** @type {(size: string) => string} */
  takesMemory: (size) => `Building takes ${size} of memory.`,
  /** @type {(size: string) => string} */
  build: (size) => `Build it (${size})`,
  /** @type {(percent: string) => string} */
  building: (percent) => `Building the table: ${percent}`,
  playMeanwhile: "You can play in the meantime.",

  errors,
  errorOffline: errors.offline({}),
  tryAnotherNotation: "These moves are legal in another notation: pick it in the list.",
  errorPicture: "That file is not a picture that this browser can read.",
  errorBrowser: "The browser did not allow that.",
  /** @type {(line: number, sentence: string) => string} */
  atLine: (line, sentence) => `Line ${line}. ${sentence}`,
  /** @type {(number: number, sentence: string) => string} */
  atMove: (number, sentence) => `Move ${number}. ${sentence}`,
  /** @type {(sentence: string) => string} */
  brokenLink: (sentence) => `This link cannot be opened. ${sentence}`,
};
