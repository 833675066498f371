// The card that takes a position or moves as text, and gives links.

import { setEditing } from "../actions.js";
import { byId, onClick, onSubmit } from "../dom.js";
import { Objection } from "../errors.js";
import { showBoard } from "../focus.js";
import { addressOf } from "../history.js";
import { phrases } from "../i18n.js";
import { isPlayed } from "../model/game.js";
import { linkTo, MOST_MOVES_LINKED, replayLink } from "../model/link.js";
import { attempt, onCopy } from "../notices.js";
import { openPasted, openPosition, replay } from "../setup.js";
import { state, watch, watchAll } from "../state.js";
import { surface } from "./board.js";

const MOVE_SAMPLES = { blank: "RRDDLU", tile: "L2U2RD", numbers: "12 8 7 11" };

const positionText = byId("position-text", HTMLTextAreaElement);
const replayText = byId("replay-text", HTMLTextAreaElement);

const written = () => state.game.goal.write(state.game.position);

function drawPosition() {
  const isBeingTyped = document.activeElement === positionText && positionText.value !== positionText.defaultValue;
  if (!state.game.id || state.task || isBeingTyped) return;
  positionText.defaultValue = written();
  // What a broken link said is put where it can be mended.
  positionText.value = state.brokenLink?.text || written();
  for (const id of ["position-error", "replay-error"]) byId(id).replaceChildren();
}

/** @param {import("../state.js").State} present */
function drawControls({ game, settings, editing }) {
  replayText.placeholder = MOVE_SAMPLES[settings.notation];
  byId("notation-help").textContent = phrases.notationHelp[settings.notation];
  byId("edit").ariaPressed = String(editing !== null);
  byId("copy-replay").hidden = !isPlayed(game) || game.moves.length + game.undone.length > MOST_MOVES_LINKED;
}

async function load() {
  if (!positionText.value.trim()) throw new Objection(phrases.needsPosition);
  await openPasted(positionText.value);
  showBoard();
  drawPosition();
}

async function replayTyped() {
  if (!replayText.value.trim()) throw new Objection(phrases.needsMoves);
  await replay(replayText.value);
  showBoard();
}

export function toggleEditing() {
  setEditing(!state.editing);
  if (!state.editing) return;
  showBoard();
  surface.focus(state.game.position.blank);
}

export function connectPositionCard() {
  onSubmit("position-form", () => attempt(load(), byId("position-error")));
  onSubmit("replay-form", () => state.task?.kind === "replay" || attempt(replayTyped(), byId("replay-error")));
  onCopy("copy-link", () => addressOf(linkTo(state.game)));
  onCopy("copy-replay", () => addressOf(replayLink(state.game)));
  onClick("make-goal", () => attempt(openPosition(written(), written()).then(showBoard), byId("position-error")));
  onClick("edit", toggleEditing);
  watch(({ game, task, brokenLink }) => [game.position, game.goal, game.id, task === null, brokenLink], drawPosition);
  watchAll(drawControls);
}
