// The counters above the board and the buttons below it.

import { act, open } from "../actions.js";
import { start, stepOnce, stop } from "../autoplay.js";
import { byId, onClick } from "../dom.js";
import { resume } from "../history.js";
import { formatNumber, formatTime, phrases } from "../i18n.js";
import { tileInWords } from "../looks.js";
import { redo, restarted, secondsOf, undo, withNextRow } from "../model/game.js";
import { lengthOf, OPPOSITE, reversed, wayOf } from "../model/moves.js";
import { courseOf, distanceOf } from "../model/solution.js";
import { announce, attempt } from "../notices.js";
import { newGameId } from "../saved-games.js";
import { showsTablebase } from "../settings.js";
import { shuffle } from "../setup.js";
import { state, watch, watchAll } from "../state.js";

/** @typedef {import("../state.js").State} State */
/** @typedef {import("../model/game.js").Game} Game */

const TICK_MS = 250;
/** By then the player means to play the new game. The list of unfinished games still leads to the old one. */
const MOVES_TO_SETTLE = 5;

/** The game as it was when the tiles last moved, and that move in words. */
let last = { game: state.game, words: "" };

/**
 * @param {State} present
 * @param {AbortSignal} signal
 */
function runClock({ game }, signal) {
  const drawTime = () => (byId("clock").textContent = formatTime(secondsOf(game, performance.now())));
  drawTime();
  if (game.clock.since === null) return;
  const ticker = setInterval(drawTime, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(ticker));
}

/**
 * @param {State} present
 * @returns {[text: string, tone: string] | null}
 */
function standing({ game, editing }) {
  const course = courseOf(game);
  if (editing) return [phrases.editingHint, ""];
  if (game.solved) return game.moves ? [game.helped ? phrases.solvedWithHelp : phrases.solved, "good"] : null;
  if (game.reached) return [phrases.stageDone, ""];
  if (game.unsolvable) return [phrases.unsolvable, "bad"];
  if (game.helped && course) return course.proven ? [phrases.proven, "good"] : [phrases.unproven, ""];
  return null;
}

/** @param {State} present */
function draw(present) {
  const { game, task, editing, lastGame } = present;
  byId("count-name").textContent = game.metric === "slides" ? phrases.slides : phrases.moves;
  byId("move-count").textContent = formatNumber(lengthOf(game.moves, game.metric));
  const pill = byId("game-state");
  [pill.textContent, pill.dataset.tone] = standing(present) ?? ["", ""];
  pill.hidden = !pill.textContent;
  const hasSettled = game.moves.length >= MOVES_TO_SETTLE || game.helped || game.reached || editing !== null;
  byId("last-game").hidden = !lastGame || (hasSettled && (game.moves !== "" || !pill.hidden));
  const isStageDone = game.reached && !game.solved;
  byId("solve-text").textContent = task ? phrases.stop : isStageDone ? phrases.nextRow : phrases.solve;
  byId("solve-icon").setAttribute("href", task ? "#icon-stop" : "#icon-play");
  byId("solve").ariaBusy = String(task !== null && task.kind !== "replay" && !courseOf(game));
  // Not `disabled`, which would drop the keyboard's focus.
  const atStart = !game.moves;
  const unusable = {
    restart: atStart,
    undo: atStart,
    redo: game.undone.length === 0,
    step: game.reached,
    solve: game.solved && !task,
    follow: game.solved,
  };
  for (const [id, value] of Object.entries(unusable)) byId(id).ariaDisabled = String(value);
}

/**
 * @param {Game} before
 * @param {Game} game
 */
function describeChange(before, game) {
  const made = game.moves.startsWith(before.moves)
    ? game.moves.slice(before.moves.length)
    : before.moves.startsWith(game.moves) && reversed(before.moves.slice(game.moves.length));
  if (game.id !== before.id || !made || lengthOf(made, "slides") > 1) return phrases.newPosition;
  const tile = game.position.tileFor(OPPOSITE[made[0]]) ?? 0;
  return `${tileInWords(game, tile, before.position)} ${phrases.way(wayOf(made), made.length)}`;
}

/** @param {State} present */
function speak(present) {
  const { game, task } = present;
  if (task || game.following) return;
  if (game.position !== last.game.position) last = { game, words: describeChange(last.game, game) };
  const distance = showsTablebase(present) && distanceOf(game);
  const left = distance && `${distance} ${phrases.movesLeft(distance, game.metric)}`;
  announce([last.words, left, standing(present)?.[0]].filter(Boolean).join(". "));
}

function pressSolve() {
  if (state.task) stop();
  else if (state.game.reached) act(withNextRow);
  else start({ kind: "solve" });
}

export function connectTransport() {
  onClick("shuffle", () => attempt(shuffle()));
  onClick("restart", () => open(restarted(state.game, newGameId())));
  onClick("undo", () => act(undo));
  onClick("redo", () => act((game, now) => redo(game, 1, now)));
  onClick("step", stepOnce);
  onClick("solve", pressSolve);
  onClick("last-game", () => state.lastGame && resume(state.lastGame));
  watch(({ game }) => [game.clock], runClock);
  watchAll(draw);
  watchAll(speak);
}
