// Every position of the board by its distance, with the present one marked, and the hardest.

import { gameWith, open } from "../actions.js";
import { button, byId, onClick, showFigures, svg } from "../dom.js";
import { showBoard } from "../focus.js";
import { formatNumber, phrases } from "../i18n.js";
import { appearance } from "../looks.js";
import { distanceOf } from "../model/solution.js";
import { attempt } from "../notices.js";
import { showsTablebase } from "../settings.js";
import { deal } from "../setup.js";
import { state, watch } from "../state.js";
import { tablesOf } from "../tables.js";
import { miniature } from "./miniature.js";

const [WIDTH, TOP, BASE] = [330, 20, 92];
const HARDEST_SHOWN = 6;

const histogram = byId("histogram");

/** @type {SVGElement[]} */
let bars = [];
const flag = svg("g", { class: "flag" });
/** @type {number | null} The distance under the mouse, or the one last tapped. */
let pointed = null;
/** A finger cannot hover to see what a bar will do, so a tap only points, and a button plays. */
let usesMouse = true;

/** @param {import("../state.js").State} present */
const statsOf = (present) => (present.game.target.isExact ? tablesOf(present)?.stats : null);

/** @param {number} distance */
const middleOf = (distance) => ((distance + 0.5) / bars.length) * WIDTH;

/** @param {number[]} counts */
function drawHistogram(counts) {
  const measure = state.settings.scale === "log" ? Math.log1p : Number;
  const tallest = measure(Math.max(...counts));
  const pitch = WIDTH / counts.length;
  bars = counts.map((count, distance) => {
    const height = Math.max((measure(count) / tallest) * (BASE - TOP), 1);
    return svg("rect", { class: "bar", x: (distance + 0.1) * pitch, y: BASE - height, width: pitch * 0.8, height });
  });
  const tickStep = [1, 2, 5, 10, 20, 50].find((step) => counts.length / step <= 9) ?? 100;
  const ticks = counts.flatMap((_, distance) =>
    distance % tickStep ? [] : [svg("text", { x: middleOf(distance), y: BASE + 13 }, String(distance))],
  );
  const attributes = {
    class: "chart",
    viewBox: `0 0 ${WIDTH} ${BASE + 14}`,
    role: "img",
    "aria-label": phrases.histogram,
  };
  histogram.replaceChildren(svg("svg", attributes, ...bars, ...ticks, flag));
}

function drawMarker() {
  const stats = statsOf(state);
  const distance = distanceOf(state.game);
  if (!stats || bars.length !== stats.histogram.length) return;
  bars.forEach((bar, index) => {
    bar.classList.toggle("here", index === distance);
    bar.classList.toggle("pointed", index === pointed);
  });
  flag.replaceChildren();
  if (distance !== null) {
    const x = middleOf(distance);
    flag.append(
      svg("line", { x1: x, x2: x, y1: 14, y2: BASE }),
      svg("rect", { x: x - 14, y: 0, width: 28, height: 15, rx: 5 }),
      svg("text", { x, y: 11 }, String(distance)),
    );
  }
  byId("histogram-note").textContent = caption(stats);
  byId("play-pointed").hidden = usesMouse || pointed === null;
}

/** @param {import("../api.js").Stats} stats */
function caption({ histogram: counts, states }) {
  const distance = distanceOf(state.game);
  if (pointed !== null) return phrases.pointedBar(formatNumber(counts[pointed]), pointed, usesMouse);
  if (distance === null) return "";
  if (distance === 0) return phrases.atGoal;
  const nearer = counts.slice(0, distance).reduce((sum, count) => sum + count, 0) / states;
  // Rounded down, so that it never claims 100%.
  const share = formatNumber(Math.floor(nearer * 1000) / 1000, { style: "percent", maximumFractionDigits: 1 });
  const standing = nearer < 0.001 ? phrases.amongEasiest : phrases.harderThan(share);
  return `${standing} ${phrases.asFar(formatNumber(counts[distance]))}`;
}

/** @param {import("../state.js").State} present */
function draw(present) {
  const { game } = present;
  const stats = statsOf(present);
  byId("census").hidden = !stats || !showsTablebase(present);
  pointed = null;
  if (!stats) return;
  drawHistogram(stats.histogram);
  drawMarker();
  showFigures(byId("census-figures"), [
    [phrases.states, formatNumber(stats.states)],
    [phrases.mean, formatNumber(stats.mean, { maximumFractionDigits: 1 })],
    [phrases.diameter, formatNumber(stats.diameter)],
  ]);
  byId("hardest-title").textContent = phrases.hardest(stats.diameter, game.metric);
  const hardest = stats.hardest.slice(0, HARDEST_SHOWN).map((text) => game.target.read(text));
  byId("hardest").replaceChildren(
    ...hardest.map((position) => button({}, () => play(position), miniature(game, position))),
  );
}

/** @param {import("../model/position.js").Position} position */
function play(position) {
  open(gameWith({ start: position }));
  showBoard();
}

/** @param {number} distance */
const playAt = (distance) => attempt(deal(distance).then(showBoard));

/** @param {MouseEvent} event */
function distanceUnder({ clientX }) {
  const box = histogram.getBoundingClientRect();
  return Math.min(Math.max(Math.floor(((clientX - box.x) / box.width) * bars.length), 0), bars.length - 1);
}

/** @param {number | null} distance */
function point(distance) {
  pointed = distance;
  drawMarker();
}

export function connectCensus() {
  for (const type of /** @type {const} */ (["pointerdown", "pointermove"])) {
    histogram.addEventListener(type, (event) => {
      usesMouse = event.pointerType === "mouse";
      point(distanceUnder(event));
    });
  }
  histogram.addEventListener("pointerleave", () => usesMouse && point(null));
  histogram.addEventListener("click", (event) => usesMouse && playAt(distanceUnder(event)));
  onClick("play-pointed", () => pointed !== null && playAt(pointed));
  watch((present) => [...appearance(present), statsOf(present), present.settings], draw);
  watch(
    ({ game }) => [game.position, distanceOf(game)],
    () => point(usesMouse ? pointed : null),
  );
}
