// The board tabs, and the card that sets up a puzzle: its goal, its difficulty and its look.

import { advisor } from "../advisor.js";
import { byId, onClick, onSubmit } from "../dom.js";
import { reveal, showBoard } from "../focus.js";
import { game } from "../game.js";
import { phrases } from "../i18n.js";
import { picture, presentLook, usePicture } from "../looks.js";
import { attempt, toast } from "../notices.js";
import { savePng } from "../png.js";
import { HOLE, Position } from "../position.js";
import { choose, settingChanged, settings } from "../settings.js";
import {
  aimAtNextRow,
  changeGoal,
  LOYD,
  openBoard,
  openPosition,
  RATE_YOUR_MIND,
  RATE_YOUR_MIND_START,
  shuffle,
} from "../setup.js";
import { table } from "../table.js";
import { miniature } from "./miniature.js";

const TWELVE = Position.parse("11 12 1/10 # 2/9 0 3/8 # 4/7 6 5");

const boardTabs = [...byId("boards").querySelectorAll("button")];
const lookTabs = [...byId("looks").querySelectorAll("button")];
const goalList = byId("goal", HTMLSelectElement);
const ownGoal = byId("own-goal", HTMLOptionElement);
const exact = byId("exact", HTMLInputElement);
const pictureFile = byId("picture-file", HTMLInputElement);

/** @type {import("../goal.js").Goal | null} It stays in the list, so that stepping past it does not lose it. */
let lastOwnGoal = null;
/** @type {string | null} The choice that is being fetched. */
let pendingGoal = null;
/** @type {string | null} On many boards two names mean one goal, and the list stays on the one chosen. */
let chosenName = null;

function drawTabs() {
  const { position } = game.goal;
  const plain = !position.tiles.includes(HOLE) && `${position.width}x${position.height}`;
  const boardName = position.sameShape(TWELVE) ? "twelve" : plain;
  const present = boardTabs.find((tab) => tab.dataset.board === boardName) ?? byId("other-board");
  for (const tab of boardTabs) tab.ariaPressed = String(tab === present);
  for (const tab of lookTabs) tab.ariaPressed = String(tab.dataset.look === presentLook());
}

function drawGoal() {
  const goal = game.goal.chosen;
  byId("story").hidden = goal.text !== RATE_YOUR_MIND;
  byId("next-row").hidden = !goal.isNumbered || goal.position.height < 3;
  const isNamed = goal.name !== goal.text;
  if (!isNamed) lastOwnGoal = goal;
  if (!lastOwnGoal?.position.sameShape(goal.position)) lastOwnGoal = null;
  ownGoal.disabled = !lastOwnGoal;
  goalList.value = pendingGoal ?? chosenName ?? (isNamed ? goal.name : "custom");
  byId("goal-preview").replaceChildren(miniature(goal.position, goal));
}

function drawExactDistance() {
  const { stats } = table;
  exact.disabled = byId("deal", HTMLButtonElement).disabled = !stats;
  exact.max = String(stats?.diameter ?? 0);
  exact.placeholder = stats ? `0–${stats.diameter}` : phrases.needsFullTable;
  if (!stats) exact.value = "";
}

async function chooseGoal() {
  const choice = goalList.value;
  pendingGoal = choice;
  if (await attempt(changeGoal(choice === "custom" && lastOwnGoal ? lastOwnGoal.text : choice))) chosenName = choice;
  if (pendingGoal === choice) pendingGoal = null;
  drawGoal();
}

async function explainLoyd() {
  await openPosition(LOYD);
  showBoard();
  await advisor.findLine();
  reveal(byId("unsolvable"));
}

async function explainRateYourMind() {
  await openPosition(RATE_YOUR_MIND_START, RATE_YOUR_MIND);
  showBoard();
  reveal(byId("story"));
}

function connectLooks() {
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
}

export function connectPuzzleCard() {
  for (const tab of boardTabs) {
    const { board } = tab.dataset;
    if (board) tab.addEventListener("click", () => attempt(openBoard(board)));
  }
  connectLooks();
  goalList.addEventListener("change", chooseGoal);
  onSubmit("exact-form", () => attempt(shuffle(exact.valueAsNumber).then(showBoard)));
  onClick("loyd", () => attempt(explainLoyd()));
  onClick("rate-your-mind", () => attempt(explainRateYourMind()));
  onClick("next-row", () => attempt(aimAtNextRow().then(showBoard)));
  onClick("save-png", () => attempt(savePng()));
  game.goalChanged.listen(() => (chosenName = null));
  for (const signal of [game.goalChanged, settingChanged]) {
    signal.listen(drawTabs);
    signal.listen(drawGoal);
  }
  for (const signal of [table.changed, settingChanged]) signal.listen(drawExactDistance);
}
