// What a player does with no need to ask the solver.

import { useLanguage } from "./i18n.js";
import { isPlayed, newGame, play, withLook, withMetric } from "./model/game.js";
import { HOLE } from "./model/position.js";
import { newGameId } from "./saved-games.js";
import { storeChoice } from "./settings.js";
import { state, update } from "./state.js";

/** @typedef {import("./model/game.js").Game} Game */

/**
 * Changes the game for the player, which ends whatever the page was doing to it.
 * @param {(game: Game, now: number) => Game} change
 */
export function act(change) {
  const game = change(state.game, performance.now());
  if (game !== state.game && game.id) update({ game, task: null, editing: null, brokenLink: null });
}

/** @param {string} moves in one direction; there may be none */
export const slide = (moves) => act((game, now) => play(game, [moves], now));

/**
 * Puts another game in play.
 * @param {Game} game
 */
export function open(game) {
  const left = isPlayed(state.game) ? state.game : state.lastGame;
  update({ game, lastGame: left?.id === game.id ? null : left, task: null, editing: null, brokenLink: null });
}

/**
 * A new game that is like the present one in all that `changes` does not name.
 * @param {Partial<import("./model/game.js").Puzzle>} changes
 */
export function gameWith(changes, id = newGameId()) {
  const isSameGoal = !changes.goal || changes.goal.text === state.game.goal.text;
  return newGame(id, { ...state.game, twins: isSameGoal ? state.game.twins : null, ...changes });
}

/**
 * @param {import("./settings.js").SettingName} name
 * @param {unknown} value
 */
export function choose(name, value) {
  const settings = storeChoice(state.settings, name, value);
  if (name === "language") useLanguage(settings.language);
  update({ settings });
}

/** @param {string} metric */
export function chooseMetric(metric) {
  choose("metric", metric);
  act((game, now) => withMetric(game, state.settings.metric, now));
}

/**
 * @param {unknown} look
 * @param {string | null} picture
 */
export function chooseLook(look, picture = state.game.picture) {
  choose("look", look);
  update({ game: withLook(state.game, state.settings.look, picture, performance.now()) });
}

/** @param {boolean} isOn */
export const setEditing = (isOn) => update({ task: null, editing: isOn ? { picked: null, ownGame: null } : null });

/**
 * Picks one of two cells to swap. The swaps of one spell of editing make one new game.
 * @param {number} cell
 */
export function pick(cell) {
  const { game, editing, scan } = state;
  if (!editing || game.position.tiles[cell] === HOLE) return;
  if (editing.picked === null || editing.picked === cell) {
    update({ editing: { ...editing, picked: editing.picked === null ? cell : null } });
    return;
  }
  const isScanned = scan?.game === game.id && !isPlayed(game);
  const id = isScanned || editing.ownGame === game.id ? game.id : newGameId();
  const swapped = [editing.picked, cell].map((at) => game.position.tiles[at]);
  open({ ...gameWith({ start: game.position.withSwap(editing.picked, cell) }, id), revision: game.revision + 1 });
  update({ editing: { picked: null, ownGame: id } });
  if (isScanned) update({ scan: { ...scan, doubtful: scan.doubtful.filter((tile) => !swapped.includes(tile)) } });
}
