// The board tabs, and the cards that set up a puzzle and a position.

import { presentAddress } from "../address.js";
import { autoplay } from "../autoplay.js";
import { byId, onClick, onSubmit } from "../dom.js";
import { editor } from "../editor.js";
import { game } from "../game.js";
import { phrases } from "../i18n.js";
import { picture, presentLook, usePicture } from "../looks.js";
import { attempt, copy, toast } from "../notices.js";
import { savePng } from "../png.js";
import { HOLE, Position } from "../position.js";
import { choose, settingChanged, settings } from "../settings.js";
import { changeGoal, LOYD, openBoard, openPasted, openPosition, replay, shuffle } from "../setup.js";
import { table } from "../table.js";
import { surface } from "./board.js";
import { miniature, MOST_MINIATURE_CELLS } from "./miniature.js";

const TWELVE = Position.parse("11 12 1/10 # 2/9 0 3/8 # 4/7 6 5");
const MOVE_SAMPLES = { blank: "RRDDLU", tile: "L2U2RD", numbers: "12 8 7 11" };

const boardTabs = [...byId("boards").querySelectorAll("button")];
const lookTabs = [...byId("looks").querySelectorAll("button")];
const goalList = byId("goal", HTMLSelectElement);
const exact = byId("exact", HTMLInputElement);
const positionText = byId("position-text", HTMLTextAreaElement);
const replayText = byId("replay-text", HTMLTextAreaElement);
const pictureFile = byId("picture-file", HTMLInputElement);

function drawPuzzle() {
  const { position: goal, name } = game.goal;
  const plain = !goal.tiles.includes(HOLE) && `${goal.width}x${goal.height}`;
  const boardName = goal.sameShape(TWELVE) ? "twelve" : plain;
  const present = boardTabs.find((tab) => tab.dataset.board === boardName) ?? byId("other-board");
  for (const tab of boardTabs) tab.ariaPressed = String(tab === present);
  for (const tab of lookTabs) tab.ariaPressed = String(tab.dataset.look === presentLook());
  goalList.value = /^[a-z]+$/.test(name) ? name : "custom";
  const fits = goal.tiles.length <= MOST_MINIATURE_CELLS;
  byId("goal-preview").replaceChildren(fits ? miniature(goal, goal) : `${goal.width}×${goal.height}`);
  replayText.placeholder = MOVE_SAMPLES[settings.notation];
}

function drawExactDistance() {
  const { stats } = table;
  exact.disabled = byId("deal", HTMLButtonElement).disabled = !stats;
  exact.max = String(stats?.diameter ?? 0);
  exact.placeholder = stats ? `0–${stats.diameter}` : phrases.needsFullTable;
  if (!stats) exact.value = "";
}

function drawPosition() {
  if (autoplay.state === "playing") return;
  positionText.value = String(game.position);
  byId("position-error").replaceChildren();
}

function connectPuzzleCard() {
  for (const tab of boardTabs) {
    const { board } = tab.dataset;
    if (board) tab.addEventListener("click", () => attempt(openBoard(board)));
  }
  for (const tab of lookTabs) {
    tab.addEventListener("click", () => {
      const wantsFile = tab.dataset.look === "picture" && (!picture || settings.look === "picture");
      if (wantsFile) pictureFile.click();
      else choose("look", tab.dataset.look);
    });
  }
  pictureFile.addEventListener("change", () => {
    const file = pictureFile.files?.[0];
    if (file) usePicture(file).catch(() => toast(phrases.errorPicture));
    pictureFile.value = "";
  });
  goalList.addEventListener("change", async () => {
    await attempt(changeGoal(goalList.value === "present" ? String(game.position) : goalList.value));
    drawPuzzle();
  });
  onSubmit("exact-form", () => attempt(shuffle(exact.valueAsNumber)));
  onClick("loyd", () => attempt(openPosition(LOYD)));
  onClick("save-png", () => attempt(savePng()));
}

function connectPositionCard() {
  onSubmit("position-form", () => attempt(openPasted(positionText.value), byId("position-error")));
  onSubmit("replay-form", () => attempt(replay(replayText.value, settings.notation), byId("replay-error")));
  onClick("copy-link", () => attempt(copy(presentAddress())));
  onClick("edit", () => {
    autoplay.stop();
    editor.setActive(!editor.active);
    if (editor.active) surface.focus(game.position.blank);
  });
  editor.changed.listen(() => {
    byId("edit").ariaPressed = String(editor.active);
  });
}

export function connectSetupCards() {
  connectPuzzleCard();
  connectPositionCard();
  for (const signal of [game.began, settingChanged]) signal.listen(drawPuzzle);
  for (const signal of [table.changed, settingChanged]) signal.listen(drawExactDistance);
  for (const signal of [game.changed, autoplay.changed]) signal.listen(drawPosition);
}
