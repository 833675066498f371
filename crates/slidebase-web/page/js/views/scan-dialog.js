// The dialog that works out a position from a screenshot or a photograph, and the solved picture.

import { choose, gameWith, open, setEditing } from "../actions.js";
import { byId, html, onClick, onSubmit, wholeNumberIn } from "../dom.js";
import { Objection } from "../errors.js";
import { showBoard } from "../focus.js";
import { phrases } from "../i18n.js";
import { Position } from "../model/position.js";
import { attempt } from "../notices.js";
import { lookAlikes } from "../picture/look-alikes.js";
import { coveredCorners, rectangle, straightened } from "../picture/pixels.js";
import { recognise } from "../picture/recognise.js";
import { addPicture, contextOf, decode, encodePng, latestPicture, loadPicture, pixelsOf } from "../pictures.js";
import { goalOf, newRequest } from "../setup.js";
import { state, update } from "../state.js";
import { keep, recall } from "../storage.js";
import { showShot } from "./corner-marker.js";

/** @typedef {import("./corner-marker.js").Shot} Shot */
/** @typedef {"solved" | "scrambled"} Step */

const [LEAST_SIDE, MOST_SIDE] = [2, 12];
const [PICTURE_PIXELS, PREVIEW_PIXELS] = [1000, 480];
/** The last screenshot's size and corners, since the next of the same game will have them too. */
const LAST_SCAN_KEY = "slidebase scan";

const dialog = byId("scan-dialog", HTMLDialogElement);
const problem = byId("scan-error");
const fileField = byId("scan-file", HTMLInputElement);
const blankList = byId("scan-blank", HTMLSelectElement);
const [widthField, heightField] = ["scan-width", "scan-height"].map((id) => byId(id, HTMLInputElement));
const tabs = [...byId("scan-steps").querySelectorAll("button")];

/** @type {Record<Step, Shot | null>} */
const shots = { solved: null, scrambled: null };
/** @type {Step} */
let step = "solved";
/** @type {{id: string, shot: Shot} | null} The stored picture. */
let remembered = null;

function typedSize() {
  const [width, height] = [widthField, heightField].map((field) => wholeNumberIn(field, LEAST_SIDE, MOST_SIDE));
  return width && height ? { width, height } : null;
}

const shownSize = () => typedSize() ?? { width: 1, height: 1 };
const otherStep = () => (step === "solved" ? "scrambled" : "solved");

function draw() {
  const { width, height } = shownSize();
  const { goal } = state.game;
  for (const tab of tabs) tab.ariaPressed = String(tab.dataset.step === step);
  showShot(shots[step], { width, height });
  byId("scan-drop").hidden = shots[step] !== null;
  byId("scan-another").hidden = shots[step] === null;
  byId("scan-wanted").textContent = step === "solved" ? phrases.scanWantsSolved : phrases.scanWantsScrambled;
  byId("scan-hint").textContent = shots[step] ? phrases.scanCorners : phrases.scanPrivate;
  byId("scan-go").textContent = shots[otherStep()] ? phrases.scanRead : phrases.next;
  const present = byId("scan-present-goal", HTMLOptionElement);
  const fits = goal.position.width === width && goal.position.height === height && !goal.report.labels;
  present.hidden = present.disabled = !fits;
  if (!fits && blankList.value === "present") blankList.value = "last";
}

/** @param {Step} next */
function goTo(next) {
  step = next;
  problem.replaceChildren();
  draw();
}

/** @param {File} file */
async function take(file) {
  const canvas = await decode(file);
  const last = step === "scrambled" && recall(LAST_SCAN_KEY);
  const others = [last, ...Object.values(shots).map((shot) => shot && sizeAndCorners(shot))];
  const alike = others.find((other) => other?.width === canvas.width && other?.height === canvas.height);
  shots[step] = { canvas, corners: alike?.corners ?? rectangle(0, 0, canvas.width, canvas.height) };
  draw();
}

/** @param {Shot} shot */
const sizeAndCorners = ({ canvas: { width, height }, corners }) => ({ width, height, corners });

/**
 * The board in a shot, seen straight on, with square cells.
 * @param {Shot} shot
 * @param {Position} board
 * @param {number} most pixels a side
 */
function straightCanvas({ canvas, corners }, board, most) {
  const across = Math.hypot(corners[1][0] - corners[0][0], corners[1][1] - corners[0][1]);
  const cell = Math.ceil(Math.min(across / board.width, most / Math.max(board.width, board.height)));
  const { width, height, data } = straightened(pixelsOf(canvas), corners, cell * board.width, cell * board.height);
  const straight = html("canvas", { width, height });
  contextOf(straight).putImageData(new ImageData(Uint8ClampedArray.from(data), width, height), 0, 0);
  return straight;
}

/**
 * The tiles in reading order, with the blank in the corner that the player chose.
 * @param {import("../picture/pixels.js").Size} size
 * @param {AbortSignal} signal
 */
async function chosenGoal({ width, height }, signal) {
  if (blankList.value === "present") return state.game.goal;
  const count = width * height;
  const blank = { first: 0, "top-right": width - 1, "bottom-left": count - width }[blankList.value] ?? count - 1;
  const tiles = Array.from({ length: count - 1 }, (_, before) => before + 1).toSpliced(blank, 0, 0);
  return goalOf({ board: String(new Position(width, tiles)) }, signal);
}

/**
 * @param {Shot} solved
 * @param {Shot} scrambled
 * @param {import("../picture/pixels.js").Size} size
 */
async function read(solved, scrambled, size) {
  const signal = newRequest();
  const goal = await chosenGoal(size, signal);
  const marked = (/** @type {Shot} */ { canvas, corners }) => ({ image: pixelsOf(canvas), corners });
  const isAsStored =
    remembered?.shot === solved && String(solved.corners) === String(coveredCorners(solved.canvas, size));
  const canvas = isAsStored ? solved.canvas : straightCanvas(solved, goal.position, PICTURE_PIXELS);
  const twins = lookAlikes(pixelsOf(canvas), goal.position);
  const { position, doubtful, isAlike } = recognise(marked(solved), marked(scrambled), goal.position, twins);
  if (!isAlike) throw new Objection(phrases.scanUnlike);

  const picture = isAsStored && remembered ? remembered.id : await addPicture(canvas, size);
  const url = URL.createObjectURL(await encodePng(straightCanvas(scrambled, goal.position, PREVIEW_PIXELS)));
  signal.throwIfAborted();
  keep(LAST_SCAN_KEY, { ...sizeAndCorners(scrambled), picture, size, blank: blankList.value });
  const game = gameWith({ start: position, goal, stage: null, look: "picture", picture, twins });
  if (state.scan) URL.revokeObjectURL(state.scan.url);
  choose("look", "picture");
  open(game);
  update({ scan: { game: game.id, doubtful, url } });
  setEditing(doubtful.length > 0);
  dialog.close();
  showBoard();
}

async function goOn() {
  const size = typedSize();
  if (!size) throw new Objection(phrases.needsSides(LEAST_SIDE, MOST_SIDE));
  if (!shots[step]) throw new Objection(phrases.needsPicture);
  if (!shots.solved || !shots.scrambled) return goTo(otherStep());
  await read(shots.solved, shots.scrambled, size);
}

/** Starts from the solved picture that is remembered, with the board that it was last used on. */
async function reset() {
  const [latest, last] = [latestPicture(), recall(LAST_SCAN_KEY)];
  const picture = latest && (await loadPicture(latest.id));
  const wasScanned = picture && last?.picture === picture.id;
  const { width, height } = wasScanned ? last.size : picture ? latest : state.game.position;
  const isUsable = Math.min(width, height) >= LEAST_SIDE && Math.max(width, height) <= MOST_SIDE;
  [widthField.valueAsNumber, heightField.valueAsNumber] = isUsable ? [width, height] : [4, 4];
  blankList.value = wasScanned ? last.blank : state.game.goal.name === "usual" ? "last" : "present";
  const corners = picture && coveredCorners(picture.canvas, shownSize());
  remembered = corners && { id: picture.id, shot: { canvas: picture.canvas, corners } };
  [shots.solved, shots.scrambled] = [remembered?.shot ?? null, null];
}

/** @param {File} [file] for the step that is open; on the page itself, it is the scrambled puzzle */
export async function show(file) {
  if (!dialog.open) {
    await reset();
    goTo(file || shots.solved ? "scrambled" : "solved");
    dialog.showModal();
  }
  if (file) await attempt(take(file), problem);
}

for (const tab of tabs)
  tab.addEventListener("click", () => goTo(tab.dataset.step === "solved" ? "solved" : "scrambled"));
for (const field of [widthField, heightField]) field.addEventListener("input", draw);
for (const id of ["scan-choose", "scan-another"]) onClick(id, () => fileField.click());
fileField.addEventListener("change", () => {
  show(fileField.files?.[0]);
  fileField.value = "";
});
onClick("scan-cancel", () => dialog.close());
onSubmit("scan-form", () => attempt(goOn(), problem));
