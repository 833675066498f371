// The game in play: where it began, where it stands, and how it got there.

import { Position, reversed } from "./position.js";
import { Signal } from "./signal.js";

/**
 * @typedef {object} Goal
 * @property {Position} position
 * @property {string} name `usual`, `last`, `first`, `snail`, or else the position written out
 */

class Game {
  /** @type {Goal} */
  goal = { position: new Position(1, [0]), name: "usual" };
  start = this.goal.position;
  position = this.start.clone();
  /** Single tiles moved since the start. */
  moveCount = 0;
  /** Whether the solver made any of the moves. */
  helped = false;
  /** Rises with every change, so that an answer can tell whether it is late. */
  version = 0;

  /** @type {string[]} The moves of each slide: one letter, or several for a line. */
  #slides = [];
  /** @type {string[]} */
  #undone = [];

  /** Sent when the goal is new, before the other signals. */
  goalChanged = new Signal();
  began = new Signal();
  /** @type {Signal<string | null>} Carries the moves just made, or null after a jump. */
  changed = new Signal();

  get solved() {
    return this.position.equals(this.goal.position);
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

  /**
   * @param {Position} start
   * @param {Goal} goal
   */
  begin(start, goal = this.goal) {
    const isNewGoal = this.version === 0 || !goal.position.equals(this.goal.position);
    this.goal = goal;
    this.start = start;
    this.helped = false;
    this.#reset([]);
    if (isNewGoal) this.goalChanged.send();
    this.began.send();
    this.#announce(null);
  }

  restart() {
    this.begin(this.start);
  }

  /**
   * Makes legal slides, each of which is one step for undo.
   * @param {string[]} slides
   */
  play(slides) {
    const moves = slides.join("");
    if (!moves) return;
    for (const slide of slides) this.#slides.push(slide);
    this.#undone = [];
    this.#move(moves, moves.length);
  }

  undo() {
    const slide = this.#slides.pop();
    if (!slide) return;
    this.#undone.push(slide);
    this.#move(reversed(slide), -slide.length);
  }

  redo() {
    const slide = this.#undone.pop();
    if (!slide) return;
    this.#slides.push(slide);
    this.#move(slide, slide.length);
  }

  /**
   * Goes to the point after `count` of `moves`, played from the start. Redo plays the rest.
   * @param {string} moves
   * @param {number} count
   */
  revisit(moves, count) {
    this.#reset([...moves.slice(count)].reverse());
    this.#slides = [...moves.slice(0, count)];
    for (const move of this.#slides) this.position.slide(move);
    this.moveCount = count;
    this.#announce(null);
  }

  /** @param {string[]} undone */
  #reset(undone) {
    this.position = this.start.clone();
    this.moveCount = 0;
    this.#slides = [];
    this.#undone = undone;
  }

  /**
   * @param {string} moves
   * @param {number} countChange
   */
  #move(moves, countChange) {
    for (const move of moves) this.position.slide(move);
    this.moveCount += countChange;
    this.#announce(moves);
  }

  /** @param {string | null} moves */
  #announce(moves) {
    this.version += 1;
    this.changed.send(moves);
  }
}

export const game = new Game();

/** The goal as the API and the address take it: left out when it is the usual one. */
export const goalParameter = () => (game.goal.name === "usual" ? undefined : game.goal.name);
