// The board tabs, and the card that sets up a puzzle: its goal, its difficulty and its look.

import { act, chooseLook, chooseMetric } from "../actions.js";
import { searchAgain } from "../advisor.js";
import { byId, onClick, onSubmit, wholeNumberIn } from "../dom.js";
import { Objection } from "../errors.js";
import { reveal, showBoard } from "../focus.js";
import { phrases } from "../i18n.js";
import { appearance, lookOf } from "../looks.js";
import { withNextRow, withStage } from "../model/game.js";
import { HOLE, Position } from "../model/position.js";
import { readStage, rowsInOrder } from "../model/stage.js";
import { attempt } from "../notices.js";
import { latestPicture, usePicture } from "../pictures.js";
import {
  changeGoal,
  deal,
  LOYD,
  newRequest,
  openBoard,
  openPosition,
  RATE_YOUR_MIND,
  RATE_YOUR_MIND_START,
} from "../setup.js";
import { state, until, watch } from "../state.js";
import { tablesOf } from "../tables.js";
import { miniature } from "./miniature.js";

/** @typedef {import("../state.js").State} State */

const TWELVE = Position.parse("11 12 1/10 # 2/9 0 3/8 # 4/7 6 5");

const boardTabs = [...byId("boards").querySelectorAll("button")];
const lookTabs = [...byId("looks").querySelectorAll("button")];
const goalList = byId("goal", HTMLSelectElement);
const exact = byId("exact", HTMLInputElement);
const pictureFile = byId("picture-file", HTMLInputElement);
const problem = byId("puzzle-error");

/** @type {import("../model/goal.js").Goal | null} It stays in the list, so that stepping past it does not lose it. */
let lastOwnGoal = null;
/** @type {string | null} The choice that is being fetched. */
let pendingGoal = null;
/** @type {{name: string, goal: unknown} | null} On many boards two names mean one goal; the list shows the chosen. */
let chosen = null;

/** @param {State} present */
function drawTabs({ game }) {
  const { position } = game.goal;
  const plain = !position.tiles.includes(HOLE) && `${position.width}x${position.height}`;
  const boardName = position.sameShape(TWELVE) ? "twelve" : plain;
  const open = boardTabs.find((tab) => tab.dataset.board === boardName) ?? byId("other-board");
  for (const tab of boardTabs) tab.ariaPressed = String(tab === open && game.id !== "");
  for (const tab of lookTabs) tab.ariaPressed = String(tab.dataset.look === lookOf(game));
}

/** @param {State} present */
function drawGoal({ game }) {
  const { goal, stage } = game;
  byId("story").hidden = goal.text !== RATE_YOUR_MIND;
  byId("next-row").hidden = rowsInOrder(goal.position).length === 0;
  const isNamed = goal.name !== goal.text;
  if (!isNamed) lastOwnGoal = goal;
  if (!lastOwnGoal?.position.sameShape(goal.position)) lastOwnGoal = null;
  byId("own-goal", HTMLOptionElement).disabled = !lastOwnGoal;
  const byRows = byId("row-stage", HTMLOptionElement);
  byRows.hidden = byRows.disabled = typeof stage !== "number";
  if (typeof stage === "number") Object.assign(byRows, { value: String(stage), text: phrases.goalRowCount(stage) });
  const name = chosen?.goal === goal ? chosen.name : isNamed ? goal.name : "custom";
  goalList.value = pendingGoal ?? String(stage ?? name);
  byId("goal-preview").replaceChildren(miniature(game, goal.position));
  byId("metric", HTMLSelectElement).value = game.metric;
}

async function chooseGoal() {
  const name = goalList.value;
  const stage = readStage(name);
  pendingGoal = stage ? null : name;
  if (stage) {
    newRequest();
    return act((game, now) => withStage(game, stage, now));
  }
  const isChanged = await attempt(changeGoal(name === "custom" && lastOwnGoal ? lastOwnGoal.text : name), problem);
  if (isChanged) chosen = { name, goal: state.game.goal };
  if (pendingGoal === name) pendingGoal = null;
  drawGoal(state);
}

async function dealTyped() {
  const distance = wholeNumberIn(exact);
  if (distance === null) throw new Objection(phrases.needsDistance);
  // With no full table it takes a search.
  byId("deal").ariaBusy = "true";
  await deal(distance).finally(() => (byId("deal").ariaBusy = null));
  showBoard();
}

async function explainLoyd() {
  await openPosition(LOYD);
  showBoard();
  searchAgain();
  await until(({ game }) => game.unsolvable, newRequest());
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
      const hasPicture = state.game.picture ?? latestPicture();
      if (tab.dataset.look === "picture" && (!hasPicture || state.game.look === "picture")) pictureFile.click();
      else chooseLook(tab.dataset.look);
    });
  }
  pictureFile.addEventListener("change", () => {
    const file = pictureFile.files?.[0];
    if (file) attempt(usePicture(file), problem);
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
  byId("metric").addEventListener("change", () => chooseMetric(byId("metric", HTMLSelectElement).value));
  onSubmit("exact-form", () => attempt(dealTyped(), problem));
  onClick("loyd", () => attempt(explainLoyd(), problem));
  onClick("rate-your-mind", () => attempt(explainRateYourMind(), problem));
  onClick("next-row", () => {
    act(withNextRow);
    showBoard();
  });
  onClick("save-png", () =>
    attempt(
      import("../png.js").then(({ savePng }) => savePng()),
      problem,
    ),
  );
  watch((present) => [...appearance(present), present.game.id], drawTabs);
  watch((present) => [...appearance(present), present.game.target, present.game.metric], drawGoal);
  watch(
    (present) => [tablesOf(present)?.stats],
    (present) => {
      const diameter = tablesOf(present)?.stats?.diameter;
      exact.placeholder = diameter === undefined ? "20" : `0–${diameter}`;
    },
  );
}
