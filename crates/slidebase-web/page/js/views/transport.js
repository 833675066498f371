// The counters above the board and the buttons below it.

import { advisor } from "../advisor.js";
import { autoplay } from "../autoplay.js";
import { byId, onClick } from "../dom.js";
import { editor } from "../editor.js";
import { game } from "../game.js";
import { formatNumber, phrases } from "../i18n.js";
import { tileName } from "../looks.js";
import { announce, attempt } from "../notices.js";
import { OPPOSITE } from "../position.js";
import { settingChanged, showsTablebase } from "../settings.js";
import { shuffle } from "../setup.js";

const TICK_MS = 250;

/** @type {number | null} */
let startTime = null;
let ticker = 0;
let lastSlide = "";

function drawClock() {
  const seconds = startTime === null ? 0 : Math.floor((performance.now() - startTime) / 1000);
  byId("clock").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** The clock runs from the first move until the puzzle is solved. */
function keepTime() {
  if (game.moveCount > 0) startTime ??= performance.now();
  const runs = startTime !== null && !game.solved;
  if (runs) {
    ticker ||= setInterval(drawClock, TICK_MS);
  } else {
    clearInterval(ticker);
    ticker = 0;
  }
  drawClock();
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
  const idle = autoplay.state === "idle";
  byId("move-count").textContent = formatNumber(game.moveCount);
  const state = gameState();
  const pill = byId("game-state");
  pill.hidden = !state;
  [pill.textContent, pill.dataset.tone] = state ?? ["", ""];
  byId("solve-text").textContent = idle ? phrases.solve : phrases.stop;
  byId("solve-icon").setAttribute("href", idle ? "#icon-play" : "#icon-stop");
  byId("solve").ariaBusy = String(autoplay.state === "waiting");
  // Not `disabled`, which would drop the keyboard's focus.
  const [atStart, atGoal] = [game.moveCount === 0, game.solved];
  const unusable = { restart: atStart, undo: atStart, redo: !game.canRedo, step: atGoal, solve: atGoal && idle };
  for (const [id, value] of Object.entries(unusable)) byId(id).ariaDisabled = String(value);
}

/** @param {string | null} moves */
function describeSlide(moves) {
  const tile = moves ? game.position.tileFor(OPPOSITE[moves[moves.length - 1]]) : null;
  lastSlide = moves && tile ? phrases.slid(tileName(tile), OPPOSITE[moves[0]], moves.length) : phrases.newPosition;
}

function speak() {
  if (autoplay.state !== "idle") return;
  const distance = showsTablebase() && !game.solved ? advisor.distance : null;
  const parts = [lastSlide, distance && `${distance} ${phrases.movesLeft(distance)}`, gameState()?.[0]];
  announce(parts.filter(Boolean).join(". "));
}

export function connectTransport() {
  onClick("shuffle", () => attempt(shuffle()));
  onClick("restart", () => game.restart());
  onClick("undo", () => game.undo());
  onClick("redo", () => game.redo());
  onClick("step", () => attempt(autoplay.step()));
  onClick("solve", () => (autoplay.state === "idle" ? attempt(autoplay.solve()) : autoplay.stop()));
  game.began.listen(() => {
    startTime = null;
  });
  game.changed.listen(keepTime);
  game.changed.listen(describeSlide);
  for (const signal of [game.changed, advisor.changed, autoplay.changed, editor.changed, settingChanged]) {
    signal.listen(draw);
    signal.listen(speak);
  }
  draw();
}
