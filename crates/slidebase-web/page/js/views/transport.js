// The counters above the board and the buttons below it.

import { advisor } from "../advisor.js";
import { autoplay } from "../autoplay.js";
import { byId, onClick } from "../dom.js";
import { editor } from "../editor.js";
import { game } from "../game.js";
import { past, returnToLastGame } from "../history.js";
import { formatNumber, phrases } from "../i18n.js";
import { tileName } from "../looks.js";
import { countsSlides } from "../metric.js";
import { announce, attempt } from "../notices.js";
import { OPPOSITE } from "../position.js";
import { settingChanged, settings, showsTablebase } from "../settings.js";
import { shuffle } from "../setup.js";

const TICK_MS = 250;
/** By then the player means to play the new game. The browser's Back still leads to the old one. */
const MOVES_TO_SETTLE = 5;

let ticker = 0;
let lastSlide = "";

function drawClock() {
  const seconds = Math.floor(game.clock.seconds);
  byId("clock").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  clearTimeout(ticker);
  if (game.clock.running) ticker = setTimeout(drawClock, TICK_MS);
}

/** @returns {[text: string, tone: string] | null} */
function gameState() {
  const { line } = advisor;
  if (editor.active) return [phrases.editingHint, ""];
  if (game.won) return [game.helped ? phrases.solvedWithHelp : phrases.solved, "good"];
  if (advisor.unsolvable) return [phrases.unsolvable, "bad"];
  if (game.helped && line?.moves) return line.optimal ? [phrases.proven, "good"] : [phrases.unproven, ""];
  return null;
}

function draw() {
  const idle = autoplay.task === "idle";
  byId("count-name").textContent = countsSlides() ? phrases.slides : phrases.moves;
  byId("move-count").textContent = formatNumber(countsSlides() ? game.slideCount : game.moveCount);
  const state = gameState();
  const pill = byId("game-state");
  pill.hidden = !state;
  [pill.textContent, pill.dataset.tone] = state ?? ["", ""];
  const hasSettled = game.moveCount >= MOVES_TO_SETTLE || game.helped || game.won || editor.active;
  byId("last-game").hidden = !past.lastGame || hasSettled;
  byId("solve-text").textContent = idle ? phrases.solve : phrases.stop;
  byId("solve-icon").setAttribute("href", idle ? "#icon-play" : "#icon-stop");
  byId("solve").ariaBusy = String(autoplay.waiting);
  // Not `disabled`, which would drop the keyboard's focus.
  const [atStart, atGoal] = [game.moveCount === 0, game.solved];
  const unusable = { restart: atStart, undo: atStart, redo: !game.canRedo, step: atGoal, solve: atGoal && idle };
  for (const [id, value] of Object.entries(unusable)) byId(id).ariaDisabled = String(value);
}

/** @param {string | null} moves */
function describeSlide(moves) {
  const tile = moves ? game.position.tileFor(OPPOSITE[moves[moves.length - 1]]) : null;
  lastSlide =
    moves && tile ? phrases.slid(tileName(game.goal, tile), OPPOSITE[moves[0]], moves.length) : phrases.newPosition;
}

function speak() {
  if (autoplay.task !== "idle") return;
  const distance = showsTablebase() && !game.solved ? advisor.distance : null;
  const parts = [
    lastSlide,
    distance && `${distance} ${phrases.movesLeft(distance, settings.metric)}`,
    gameState()?.[0],
  ];
  announce(parts.filter(Boolean).join(". "));
}

export function connectTransport() {
  onClick("shuffle", () => attempt(shuffle()));
  onClick("restart", () => game.begin(game.start));
  onClick("undo", () => game.undo());
  onClick("redo", () => game.redo());
  onClick("step", () => autoplay.step());
  onClick("solve", () => (autoplay.task === "idle" ? autoplay.solve() : autoplay.stop()));
  onClick("last-game", returnToLastGame);
  game.changed.listen(drawClock);
  game.changed.listen(describeSlide);
  for (const signal of [game.changed, advisor.changed, autoplay.changed, editor.changed, settingChanged]) {
    signal.listen(draw);
    signal.listen(speak);
  }
  draw();
}
