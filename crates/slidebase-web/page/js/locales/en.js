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
  boardHelp: "Arrow keys slide a tile; with Shift, a whole row or column. Z undoes.",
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
  /** @type {(name: string) => string} */
  tileNamed: (name) => `Tile ${name}`,
  /** @type {(row: number, column: number) => string} */
  tilePlaced: (row, column) => `The tile at row ${row}, column ${column}`,
  /** @type {(way: string, count: number) => string} */
  way: (way, count) => WAYS[way] + (count > 1 ? `, ${count} tiles` : ""),
  /** @type {(count: number, metric: string) => string} */
  count: (count, metric) => `${count} ${moves(count, metric)}`,
  stageDone: "Stage done",
  unfinished: "Unfinished games",
  removeGame: "Remove this game",

  follow: "Follow along",
  leave: "Stop following along",
  back: "Back",
  next: "Next",
  timer: "Timer",
  pace: "Time for each move",
  then: "Then",
  /** @type {(number: string, count: string) => string} */
  moveOf: (number, count) => `Move ${number} of ${count}`,
  /** @type {(count: number) => string} */
  tilesAtOnce: (count) => `${count} tiles at once`,
  wholeSolution: "The whole solution",
  followHelp: "Each move slides the marked tile, with any between it and the blank. Tap the board or press → to go on.",

  scanTitle: "From a screenshot",
  scanSolved: "Solved picture",
  scanScrambled: "Your puzzle",
  scanWantsSolved: "Paste, drop or photograph the picture as it looks when it is solved. It is remembered.",
  scanWantsScrambled: "Paste, drop or photograph the puzzle as it is now.",
  scanChoose: "Choose or take a picture…",
  scanAnother: "Another picture…",
  scanPrivate: "Pictures never leave this device.",
  scanCorners: "Drag the four handles to the corners of the board, so that the grid lies between the tiles.",
  corners: ["Top left corner", "Top right corner", "Bottom right corner", "Bottom left corner"],
  scanBlank: "The blank ends",
  topLeft: "Top left",
  topRight: "Top right",
  bottomLeft: "Bottom left",
  bottomRight: "Bottom right",
  asInGoal: "As in the goal",
  scanRead: "Find the tiles",
  scanUnlike: "These do not look like one puzzle. Check the width, the height, and the corners in both pictures.",
  scanSure: "The board shows what was found in this picture. If a tile is wrong, swap it.",
  scanDoubts: "Tiles marked ? may be wrong. Compare them with this picture, and pick two to swap them.",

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
  stages: "A stage of it",
  /** @type {(count: number) => string} */
  goalRowCount: (count) => (count === 1 ? "One row" : `${count} rows`),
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
  metricSlides: "Whole slides",
  speed: "Solving speed",
  speedSlow: "Slow",
  speedNormal: "Normal",
  speedFast: "Fast",
  speedTimelapse: "Time-lapse",
  exactDistance: "Shuffle to an exact distance",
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
  copyReplay: "Copy a link that replays this game",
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
  /** @type {(side: number, holes: number) => string} */
  shapeTooLarge: (side, holes) =>
    `Holes can be drawn up to ${side}×${side}; past that, paste a position with # for each.` +
    (holes > 0 ? ` The holes that you drew (${holes}) are kept.` : ""),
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
  keyLine: "Slide a whole row or column",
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
  solutionHelp: "Each is the tile to slide, and the way that it goes.",
  copySolution: "Copy the solution",
  /** @type {(saving: string, isProven: boolean) => string} */
  shorterFound: (saving, isProven) =>
    `Another solution is ${saving} shorter${isProven ? ", and proven shortest" : ""}.`,
  takeShorter: "Follow it instead",
  /** @type {(seconds: number) => string} */
  searchLonger: (seconds) => `Search for ${seconds} s`,

  unsolvable: "Cannot be solved",
  loydStory: "Sam Loyd offered $1,000 to anyone who could slide the 14 and the 15 back into order. His money was safe.",
  parityRemedy: "Swap any two tiles, and it can be solved. If you copied it from a real puzzle, look for a slip.",
  parityRule:
    "Count the swaps that would sort the board, and the blank’s steps from its goal cell. Every move changes each " +
    "count by one. At the goal both are 0, so they must be both even or both odd.",
  /** @type {(swaps: number, steps: number) => string} */
  parityCounts: (swaps, steps) =>
    `Here the swaps are ${swaps} (${parity(swaps)}) and the steps ${steps} (${parity(steps)}). ` +
    "Slide any tile, and they will still differ.",
  parityInPart:
    "One part of the board needs an odd number of swaps, and a round trip of the blank always makes an even number.",
  /** @type {(tile: string) => string} */
  shutIn: (tile) => `${tile} is shut in: tiles cannot pass each other in a dead end or a doorway of one cell.`,
  /** @type {(tile: string) => string} */
  ringOrder: (tile) => `${tile} is out of order on a ring, where tiles can go round but never pass each other.`,
  /** @type {(goal: string) => string} */
  solvableUnder: (goal) => `It can reach the goal “${goal}”`,

  review: "Your game",
  reviewOfStage: "Your game, up to this stage",
  played: "Played",
  fewest: "Fewest",
  lost: "Lost",
  flawless: "Not one move lost: this is a shortest solution.",
  flawlessSoFar: "Not one move lost so far.",
  mistakesHint: "Pick a move to go back to it.",
  partlyProven: "This game is too long to prove from its start, so only its end is judged.",
  tooLongToReview: "This game is too long to review.",
  reviewChart: "The moves left after each move of the game",
  /** @type {(first: number, last: number) => string} */
  moveNumbers: (first, last) => (first === last ? `Move ${first}` : `Moves ${first}–${last}`),
  /** Before the moves that were made, between those and the better one, and after that. */
  betterMove: ["slid", "; ", " was better"],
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
  /** @type {(size: string, percent: string) => string} */
  building: (size, percent) => `Building the table for ${size}: ${percent}`,
  /** @type {(size: string) => string} */
  tableOf: (size) => `The table for ${size}`,
  buildInterrupted: "The build did not finish, because the server or the tab that ran it was closed or restarted.",
  notNow: "Not now",
  playMeanwhile: "You can play in the meantime.",

  errors,
  errorOffline: errors.offline({}),
  tryAnotherNotation: "These moves are legal in another notation: pick it in the list.",
  errorPicture: "That file is not a picture that this browser can read.",
  pictureNotKept: "The browser would not store the picture, so it lasts until this tab is closed.",
  pictureLost: "The browser no longer has this game’s picture. Choose it again with Picture.",
  needsPosition: "Type or paste a position first.",
  needsMoves: "Type or paste some moves first.",
  needsDistance: "Give the distance as a whole number, 0 or more.",
  needsPicture: "Choose a picture first.",
  needsRows: "Write each row of the goal on a line of its own, with spaces between its tiles and 0 for the blank.",
  needsCells: "A board needs at least two cells that are not holes.",
  /** @type {(least: number, most: number) => string} */
  needsSides: (least, most) => `The width and the height are whole numbers from ${least} to ${most}.`,
  errorBrowser: "The browser did not allow that.",
  /** @type {(line: number, sentence: string) => string} */
  atLine: (line, sentence) => `Line ${line}. ${sentence}`,
  /** @type {(number: number, sentence: string) => string} */
  atMove: (number, sentence) => `Move ${number}. ${sentence}`,
  /** @type {(sentence: string) => string} */
  brokenLink: (sentence) => `This link cannot be opened. ${sentence}`,
};
