// The game in play: where it began, where it stands, and how it got there.

import { Clock } from "./clock.js";
import { Goal } from "./goal.js";
import { asSeen } from "./look-alikes.js";
import { Position, reversed } from "./position.js";
import { settingChanged, settings } from "./settings.js";
import { Signal } from "./signal.js";

/**
 * A game as plain data.
 * @typedef {object} SavedGame
 * @property {import("./api.js").GoalReport} goal
 * @property {string} start
 * @property {string[]} slides
 * @property {string[]} undone
 * @property {boolean} helped
 * @property {number} seconds
 * @property {boolean} clockRuns
 */

class Game {
  goal = new Goal({ goal: "0/", goal_name: "usual" });
  start = this.goal.position;
  position = this.start.clone();
  /** Single tiles moved since the start. */
  moveCount = 0;
  /** Runs of moves in one direction since the start. */
  slideCount = 0;
  /** Whether the solver made any of the moves. */
  helped = false;
  /** It runs from a new move to a win, so looking back over a won game adds nothing. */
  clock = new Clock();
  /** Rises with every change, so that an answer can tell whether it is late. */
  version = 0;

  /** @type {string[]} The moves of each slide: one letter, or several for a line. */
  #slides = [];
  /** @type {string[]} */
  #undone = [];

  /** Sent before this game gives way to another. */
  ending = new Signal();
  /** Sent when the goal is new, before `began` and `changed`. */
  goalChanged = new Signal();
  began = new Signal();
  /** @type {Signal<string | null>} Carries the moves just made, or null after a jump. */
  changed = new Signal();

  constructor() {
    settingChanged.listen((name) => {
      if (name === "look" && asSeen(this.goal).text !== this.goal.text) this.aimAt(this.goal);
    });
  }

  get solved() {
    return this.goal.isReachedBy(this.position);
  }

  get won() {
    return this.moveCount > 0 && this.solved;
  }

  get moves() {
    return this.#slides.join("");
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  /** Whether there is anything to lose but the position. */
  get isPlayed() {
    return this.moveCount > 0 || this.canRedo;
  }

  /**
   * @param {Position} start
   * @param {Goal} goal
   */
  begin(start, goal = this.goal) {
    this.#replace(start, asSeen(goal), { slides: [], undone: [], helped: false, seconds: 0, clockRuns: false });
  }

  /** @param {SavedGame} saved */
  resume(saved) {
    this.#replace(Position.parse(saved.start), asSeen(new Goal(saved.goal)), saved);
  }

  /** @returns {SavedGame} */
  save() {
    return {
      goal: this.goal.chosen.report,
      start: String(this.start),
      slides: [...this.#slides],
      undone: [...this.#undone],
      helped: this.helped,
      seconds: this.clock.seconds,
      clockRuns: this.clock.running,
    };
  }

  /**
   * Goes on with the same game toward another goal on the same board.
   * @param {Goal} goal
   */
  aimAt(goal) {
    this.goal = asSeen(goal);
    this.goalChanged.send();
    this.#announce(null);
  }

  /**
   * Makes legal slides, each of which is one step for undo.
   * @param {string[]} slides
   */
  play(slides) {
    const moves = slides.join("");
    if (!moves) return;
    for (const slide of slides) this.#record(slide);
    this.#undone = [];
    this.clock.start();
    this.#move(moves);
  }

  undo() {
    const slide = this.#slides.pop();
    if (!slide) return;
    this.#undone.push(slide);
    this.moveCount -= slide.length;
    if (this.#turns(slide)) this.slideCount -= 1;
    this.#move(reversed(slide));
  }

  redo() {
    const slide = this.#undone.pop();
    if (!slide) return;
    this.#record(slide);
    this.#move(slide);
  }

  /**
   * Goes to the point after `count` of `slides`, played from the start. Redo plays the rest.
   * @param {string[]} slides
   * @param {number} count
   */
  revisit(slides, count) {
    this.#recordAnew(slides.slice(0, count), slides.slice(count).reverse());
    this.position = this.start.after(this.moves);
    this.#announce(null);
  }

  /**
   * @param {Position} start
   * @param {Goal} goal
   * @param {Omit<SavedGame, "goal" | "start">} progress
   */
  #replace(start, goal, progress) {
    const position = start.after(progress.slides.join(""));
    const isNewGoal = this.version === 0 || goal.name !== this.goal.name || goal.text !== this.goal.text;
    this.ending.send();
    this.goal = goal;
    this.start = start;
    this.position = position;
    this.helped = progress.helped;
    this.#recordAnew(progress.slides, [...progress.undone]);
    this.clock = new Clock(progress.seconds);
    if (progress.clockRuns) this.clock.start();
    if (isNewGoal) this.goalChanged.send();
    this.began.send();
    this.#announce(null);
  }

  /**
   * @param {string[]} slides
   * @param {string[]} undone
   */
  #recordAnew(slides, undone) {
    this.#slides = [];
    this.#undone = undone;
    this.moveCount = 0;
    this.slideCount = 0;
    for (const slide of slides) this.#record(slide);
  }

  /** @param {string} slide */
  #record(slide) {
    this.moveCount += slide.length;
    if (this.#turns(slide)) this.slideCount += 1;
    this.#slides.push(slide);
  }

  /**
   * Whether it goes another way than the last slide recorded.
   * @param {string} slide
   */
  #turns(slide) {
    return this.#slides.at(-1)?.[0] !== slide[0];
  }

  /** @param {string} moves */
  #move(moves) {
    for (const move of moves) this.position.slide(move);
    this.#announce(moves);
  }

  /** @param {string | null} moves */
  #announce(moves) {
    if (this.solved) this.clock.stop();
    this.version += 1;
    this.changed.send(moves);
  }
}

export const game = new Game();

/**
 * A position of this game as the API takes it. Where a table is missing, a search stands in for it.
 * @param {Position} position
 */
export const questionAbout = (position) => ({
  position: game.goal.write(position),
  goal: game.goal.parameter,
  metric: settings.metric,
  search: true,
});
