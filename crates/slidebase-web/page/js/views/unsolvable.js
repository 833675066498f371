// Explains why a position cannot be solved.

import { advisor } from "../advisor.js";
import { button, byId, html } from "../dom.js";
import { game } from "../game.js";
import { phrases } from "../i18n.js";
import { tileName } from "../looks.js";
import { attempt } from "../notices.js";
import { settingChanged } from "../settings.js";
import { changeGoal, LOYD } from "../setup.js";

/** The two counts of the parity argument, for the reader to watch as tiles move. */
function parityCounts() {
  const { position, goal } = game;
  const homes = goal.position.cellsOfTiles();
  const tiles = [...position.tiles];
  let swaps = 0;
  for (const cell of homes) {
    for (let home = homes[tiles[cell]]; home !== cell; home = homes[tiles[cell]]) {
      [tiles[cell], tiles[home]] = [tiles[home], tiles[cell]];
      swaps += 1;
    }
  }
  const [[column, row], [homeColumn, homeRow]] = [position.blank, homes[0]].map((cell) => position.place(cell));
  return { swaps, steps: Math.abs(column - homeColumn) + Math.abs(row - homeRow) };
}

/** @param {import("../api.js").SolveReport["obstacle"]} obstacle */
function explain(obstacle) {
  const tile = tileName(game.goal, obstacle?.tile ?? 0);
  if (obstacle?.kind === "shut_in") return [phrases.shutIn(tile)];
  if (obstacle?.kind === "ring_order") return [phrases.ringOrder(tile)];
  const { swaps, steps } = parityCounts();
  // Where doorways divide a board, two rooms can each be odd while the whole is even.
  if ((swaps + steps) % 2 === 0 || game.goal.hasEqualTiles) return [phrases.parityInRoom];
  const isLoyd = String(game.start) === LOYD && game.goal.name === "usual";
  return [...(isLoyd ? [phrases.loydStory] : []), phrases.parityRule, phrases.parityCounts(swaps, steps)];
}

function draw() {
  const report = advisor.unsolvable;
  byId("unsolvable").hidden = !report;
  if (!report) return;
  byId("unsolvable-text").replaceChildren(...explain(report.obstacle).map((text) => html("p", {}, text)));
  /** @type {Record<string, string>} */
  const names = {
    usual: phrases.goalUsual,
    last: phrases.goalLast,
    first: phrases.goalFirst,
    snail: phrases.goalSnail,
  };
  const offers = (report.solvable_under ?? []).map((goal) =>
    button({ class: "link" }, () => attempt(changeGoal(goal)), phrases.solvableUnder(names[goal] ?? goal)),
  );
  byId("other-goals").replaceChildren(...offers);
}

export function connectUnsolvable() {
  for (const signal of [advisor.changed, settingChanged]) signal.listen(draw);
}
