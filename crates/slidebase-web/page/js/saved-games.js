// The games that the browser stores. Each has one record, which every tab that shows the game shares.

import { isFinished, isPlayed } from "./model/game.js";
import { restored, saved } from "./model/saved.js";
import { state } from "./state.js";
import { keep, keysFrom, recall } from "./storage.js";

/** @typedef {import("./model/game.js").Game} Game */
/** @typedef {{game: Game, time: number, link?: string}} Entry `link` is what the address bar last showed of it */

const PREFIX = "slidebase game ";
/** Of each kind, the latest are kept. A game with no moves is stored for the sake of its solution and its picture. */
const MOST_KEPT = { unfinished: 100, finished: 30, unplayed: 30 };

/** @type {Map<string, object>} The records that the browser would not take, which last for this visit. */
const unkept = new Map();

export const newGameId = () => `${PREFIX}${Date.now()} ${Math.random().toString(36).slice(2)}`;

/** @param {string | null} key in the browser's storage */
export const isGameKey = (key) => key?.startsWith(PREFIX);

/**
 * @param {string} id
 * @returns {Entry | null}
 */
export function entryOf(id) {
  const record = unkept.get(id) ?? recall(id);
  if (!record) return null;
  const { metric, look } = state.settings;
  const preferred = { metric, look: look === "picture" ? "numbers" : look, picture: null };
  try {
    const time = record.time ?? parseInt(id.slice(PREFIX.length));
    return { game: restored(id, record, preferred, performance.now()), time, link: record.link };
  } catch {
    return null;
  }
}

/** The latest first. */
export const allEntries = () =>
  [...new Set([...keysFrom(PREFIX), ...unkept.keys()])]
    .flatMap((id) => entryOf(id) ?? [])
    .sort((first, second) => second.time - first.time);

/** @param {Game} game */
export const kindOf = (game) => (!isPlayed(game) ? "unplayed" : isFinished(game) ? "finished" : "unfinished");

/**
 * Stores a game, unless another tab has stored more of it.
 * @param {Game} game
 * @param {string} link
 */
export function store(game, link) {
  if (recall(game.id)?.revision > game.revision) return;
  const record = { ...saved(game, performance.now()), time: Date.now(), link };
  unkept.delete(game.id);
  if (keep(game.id, record)) return;
  if (isPlayed(game)) prune({ ...MOST_KEPT, finished: 0, unplayed: 0 });
  if (!keep(game.id, record)) unkept.set(game.id, record);
}

/** @param {string} id */
export function discard(id) {
  unkept.delete(id);
  keep(id, null);
}

/** Removes the oldest games of each kind, and gives the others. */
export function prune(most = MOST_KEPT) {
  const room = { ...most };
  const kept = [];
  for (const { game } of allEntries()) {
    if (room[kindOf(game)]-- > 0) kept.push(game);
    else if (!unkept.has(game.id)) discard(game.id);
  }
  return kept;
}
