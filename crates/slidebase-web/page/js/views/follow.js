// Follow along: the solution one slide at a time, for a puzzle that is in another window or on the desk.

import { act } from "../actions.js";
import { adviceOf } from "../advisor.js";
import { start, stop } from "../autoplay.js";
import { button, byId, html, onClick } from "../dom.js";
import { describeError } from "../errors.js";
import { focusBoard } from "../focus.js";
import { formatNumber, phrases } from "../i18n.js";
import { appearance, isTooLargeForLabels, tileInWords } from "../looks.js";
import { withFollowing, withNextRow } from "../model/game.js";
import { pushesOf, wayOf } from "../model/moves.js";
import { courseOf, goAlong, nextSlide, previousSlide } from "../model/solution.js";
import { announce } from "../notices.js";
import { state, watch } from "../state.js";
import { arrow, face, pushLabels } from "./faces.js";

/** @typedef {import("../state.js").State} State */
/** @typedef {import("../model/game.js").Game} Game */
/** @typedef {import("../model/solution.js").Course} Course */

const UPCOMING = 4;
const GROUP = 5;
/** A longer solution is listed this many slides at a time. */
const PAGE = 500;

const list = byId("follow-list");

/** @type {{moves: string, slides: string[], starts: number[]}} The last solution, cut up. */
let cut = { moves: "", slides: [], starts: [0] };
/** @type {unknown[]} */
let listedFor = [];

/**
 * The slides of a whole solution, the move at which each starts, and the index of the one to make now.
 * @param {Course} course
 */
function slidesOf({ solution: { moves }, done, rest }) {
  if (cut.moves !== moves) {
    const slides = pushesOf(moves, "slides");
    const starts = [0];
    for (const slide of slides) starts.push(starts[starts.length - 1] + slide.length);
    cut = { moves, slides, starts };
  }
  return { ...cut, now: rest ? cut.starts.findLastIndex((first) => first <= done) : cut.slides.length };
}

/**
 * @param {State} present
 * @param {Course} course
 */
function drawList(present, course) {
  const { game } = present;
  const { moves, slides, starts, now } = slidesOf(course);
  const first = Math.floor(Math.min(now, slides.length - 1) / PAGE) * PAGE;
  const wanted = [...appearance(present), game.id, moves, first];
  if (wanted.some((value, at) => value !== listedFor[at])) {
    const before = game.start.after(game.moves.slice(0, course.solution.at) + moves.slice(0, starts[first]));
    const buttons = pushLabels(game, before, slides.slice(first, first + PAGE)).map((label, at) =>
      button({}, () => act((played, time) => goAlong(played, starts[first + at], time)), label),
    );
    const groups = Array.from({ length: Math.ceil(buttons.length / GROUP) }, (_, group) => {
      const number = html("span", { class: "number" }, formatNumber(first + group * GROUP + 1));
      return html("li", {}, number, ...buttons.slice(group * GROUP, (group + 1) * GROUP));
    });
    list.replaceChildren(...groups);
  }
  listedFor = wanted;
  list.querySelectorAll("button").forEach((slide, at) => {
    slide.classList.toggle("made", first + at < now);
    slide.ariaCurrent = first + at === now ? "step" : null;
    // The list is one stop for Tab. It scrolls within itself, so the board stays where it is.
    slide.tabIndex = first + at === now ? 0 : -1;
    if (first + at === now) list.scrollTop = slide.offsetTop - list.clientHeight / 2;
  });
}

/**
 * What stands in place of an instruction.
 * @param {State} present
 */
function standstill(present) {
  const { game, online } = present;
  if (game.reached) return game.solved ? phrases.solved : phrases.stageDone;
  if (game.unsolvable) return phrases.unsolvable;
  const { failure } = adviceOf(present);
  return failure ? describeError(failure) : online ? phrases.searching : "";
}

/** @param {State} present */
function drawInstruction(present) {
  const { game } = present;
  const course = courseOf(game);
  const [slide, ...later] = pushesOf(course?.rest ?? "", "slides", 1 + UPCOMING);
  const labels = slide ? pushLabels(game, game.position.after(slide), later) : [];
  byId("upcoming").replaceChildren(...(labels.length > 0 ? [html("span", {}, phrases.then), ...labels] : []));
  if (!course || !slide) {
    byId("cue-count").textContent = phrases.follow;
    byId("instruction").replaceChildren(standstill(present));
    return announce(standstill(present));
  }
  const { slides, now } = slidesOf(course);
  const tile = game.position.tileFor(slide) ?? 0;
  const count = phrases.moveOf(formatNumber(now + 1), formatNumber(slides.length));
  const words = html("span", { class: "words" }, html("b", {}, phrases.way(wayOf(slide), 1)));
  if (slide.length > 1) words.append(" ", html("small", {}, phrases.tilesAtOnce(slide.length)));
  if (isTooLargeForLabels(game)) words.append(" ", html("small", {}, tileInWords(game, tile)));
  byId("cue-count").textContent = count;
  byId("instruction").replaceChildren(face(game, tile, game.position), arrow(slide), words);
  announce(`${tileInWords(game, tile)} ${phrases.way(wayOf(slide), slide.length)}. ${count}`);
}

/** @param {State} present */
function draw(present) {
  const { game, task } = present;
  const course = courseOf(game);
  document.body.classList.toggle("following", game.following);
  for (const id of ["cue", "follow-buttons"]) byId(id).hidden = !game.following;
  for (const id of ["scoreboard", "play-buttons"]) byId(id).hidden = game.following;
  byId("follow-card").hidden = !game.following || !course;
  if (!game.following) return;
  drawInstruction(present);
  if (course) drawList(present, course);
  byId("follow-proof").textContent = course?.rest ? (course.proven ? phrases.proven : phrases.unproven) : "";
  byId("follow-proof").dataset.tone = course?.proven ? "good" : "";
  byId("timer").ariaPressed = String(task?.kind === "timer");
  byId("next-text").textContent = game.reached && !game.solved ? phrases.nextRow : phrases.next;
  const unusable = { back: !course?.done, next: game.reached ? game.solved : !course, timer: game.reached };
  for (const [id, value] of Object.entries(unusable)) byId(id).ariaDisabled = String(value);
}

/**
 * The hands are on the other puzzle, so a phone would dim its screen.
 * @param {State} present
 * @param {AbortSignal} signal
 */
function keepAwake({ game }, signal) {
  async function hold() {
    const lock = await navigator.wakeLock?.request().catch(() => null);
    if (signal.aborted) lock?.release();
    else signal.addEventListener("abort", () => lock?.release());
  }
  if (!game.following) return;
  document.addEventListener("visibilitychange", () => document.hidden || hold(), { signal });
  hold();
}

/** @param {boolean} isOn */
function setFollowing(isOn) {
  act((game, now) => withFollowing(game, isOn, now));
  focusBoard();
  scrollTo(0, 0);
}

export function connectFollow() {
  onClick("follow", () => setFollowing(true));
  onClick("leave", () => setFollowing(false));
  onClick("next", () => act(state.game.reached ? withNextRow : nextSlide));
  onClick("back", () => act(previousSlide));
  onClick("timer", () => (state.task ? stop() : start({ kind: "timer" })));
  watch(
    (present) => [...appearance(present), present.game, present.task, present.online, adviceOf(present).failure],
    draw,
  );
  watch(({ game }) => [game.following], keepAwake);
}
