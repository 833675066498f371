// The card that takes a position or moves as text.

import { autoplay } from "../autoplay.js";
import { byId, onClick, onSubmit } from "../dom.js";
import { editor } from "../editor.js";
import { showBoard } from "../focus.js";
import { game } from "../game.js";
import { past, presentAddress } from "../history.js";
import { phrases } from "../i18n.js";
import { attempt, copy } from "../notices.js";
import { settingChanged, settings } from "../settings.js";
import { openPasted, openPosition, replay } from "../setup.js";
import { surface } from "./board.js";

const MOVE_SAMPLES = { blank: "RRDDLU", tile: "L2U2RD", numbers: "12 8 7 11" };

const positionText = byId("position-text", HTMLTextAreaElement);
const replayText = byId("replay-text", HTMLTextAreaElement);

const written = () => game.goal.chosen.write(game.position);

function drawPosition() {
  const isBeingTyped = document.activeElement === positionText && positionText.value !== positionText.defaultValue;
  if (autoplay.task !== "idle" || isBeingTyped) return;
  positionText.value = positionText.defaultValue = written();
  for (const id of ["position-error", "replay-error"]) byId(id).replaceChildren();
}

function drawNotation() {
  replayText.placeholder = MOVE_SAMPLES[settings.notation];
  byId("notation-help").textContent = phrases.notationHelp[settings.notation];
}

async function load() {
  await openPasted(positionText.value);
  showBoard();
  drawPosition();
}

function toggleEditing() {
  autoplay.stop();
  editor.setActive(!editor.active);
  if (!editor.active) return;
  showBoard();
  surface.focus(game.position.blank);
}

export function connectPositionCard() {
  onSubmit("position-form", () => attempt(load(), byId("position-error")));
  onSubmit("replay-form", () => {
    if (autoplay.task === "replaying") return;
    attempt(replay(replayText.value, settings.notation).then(showBoard), byId("replay-error"));
  });
  onClick("copy-link", () => attempt(copy(presentAddress())));
  onClick("make-goal", () => attempt(openPosition(written(), written()).then(showBoard)));
  onClick("edit", toggleEditing);
  editor.changed.listen(() => (byId("edit").ariaPressed = String(editor.active)));
  // What a broken link said is put where it can be mended.
  past.changed.listen(() => past.brokenLink?.text && (positionText.value = past.brokenLink.text));
  for (const signal of [game.changed, autoplay.changed]) signal.listen(drawPosition);
  settingChanged.listen(drawNotation);
  drawNotation();
}
