// Explains why a position cannot be solved.

import { button, byId, html } from "../dom.js";
import { phrases } from "../i18n.js";
import { appearance, tileInWords } from "../looks.js";
import { attempt } from "../notices.js";
import { changeGoal, LOYD } from "../setup.js";
import { watch } from "../state.js";

/** @param {import("../model/game.js").Game} game */
function explain(game) {
  const obstacle = game.unsolvable?.obstacle;
  if (obstacle && obstacle.kind !== "parity") {
    const tile = tileInWords(game, game.target.tileNumbered(obstacle.tile));
    return [obstacle.kind === "shut_in" ? phrases.shutIn(tile) : phrases.ringOrder(tile)];
  }
  const { swaps, steps, isEven } = game.position.parityCounts(game.goal.position);
  // Where doorways divide a board, two parts can each be odd while the whole is even.
  if (isEven || new Set(game.target.labels).size < game.target.labels.length) return [phrases.parityInPart];
  const story = String(game.start) === LOYD && game.goal.name === "usual" ? [phrases.loydStory] : [];
  return [phrases.parityRemedy, ...story, phrases.parityRule, phrases.parityCounts(swaps, steps)];
}

/** @param {import("../state.js").State} present */
function draw({ game }) {
  byId("unsolvable").hidden = !game.unsolvable;
  if (!game.unsolvable) return;
  byId("unsolvable-text").replaceChildren(...explain(game).map((text) => html("p", {}, text)));
  /** @type {Record<string, string>} */
  const names = { last: phrases.goalLast, first: phrases.goalFirst, snail: phrases.goalSnail };
  // Those goals are in numbers, which only a plain game shows.
  const isPlain = game.goal.isNumbered && game.look !== "picture" && game.stage === null;
  const offers = ((isPlain && game.unsolvable.solvable_under) || []).map((goal) =>
    button({ class: "link" }, () => attempt(changeGoal(goal)), phrases.solvableUnder(names[goal] ?? goal)),
  );
  byId("other-goals").replaceChildren(...offers);
}

export const connectUnsolvable = () =>
  watch((present) => [...appearance(present), present.game.unsolvable, present.game.position], draw);
