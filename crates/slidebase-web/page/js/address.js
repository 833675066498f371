// Keeps the position in the address, after the `#`, where even 100x100 fits.

import { game, goalParameter } from "./game.js";
import { attempt } from "./notices.js";
import { openBoard, openFirstBoard, openPosition } from "./setup.js";

/** Browsers limit how often the address may change. */
const WRITE_INTERVAL_MS = 350;
let timer = 0;
let isStale = false;

export function presentAddress() {
  const parameters = new URLSearchParams({ position: String(game.position) });
  const goal = goalParameter();
  if (goal) parameters.set("goal", goal);
  return `${location.origin}/#${String(parameters).replaceAll("%2F", "/")}`;
}

function writeIfStale() {
  timer = isStale ? setTimeout(writeIfStale, WRITE_INTERVAL_MS) : 0;
  if (isStale) history.replaceState(null, "", presentAddress());
  isStale = false;
}

async function read() {
  const parameters = new URLSearchParams(location.hash.slice(1) || location.search);
  const [position, board, goal] = ["position", "board", "goal"].map((name) => parameters.get(name) ?? undefined);
  isStale = false;
  if (position) await attempt(openPosition(position, goal));
  else if (board) await attempt(openBoard(board, goal));
  if (game.version === 0) await attempt(openFirstBoard());
}

/** Opens the game that the address names, and follows the game from then on. */
export function connectAddress() {
  game.changed.listen(() => {
    isStale = true;
    if (!timer) writeIfStale();
  });
  addEventListener("hashchange", read);
  read();
}
