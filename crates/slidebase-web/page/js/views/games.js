// The unfinished games that the browser has stored.

import { button, byId, html, svg } from "../dom.js";
import { showBoard } from "../focus.js";
import { listGames, resume } from "../history.js";
import { formatTime, phrases } from "../i18n.js";
import { secondsOf } from "../model/game.js";
import { lengthOf } from "../model/moves.js";
import { discard } from "../saved-games.js";
import { update, watch } from "../state.js";
import { miniature } from "./miniature.js";

/** @param {import("../model/game.js").Game} game */
function row(game) {
  const { position, moves, metric } = game;
  const size = html("b", {}, `${position.width}×${position.height}`);
  const progress = `${phrases.count(lengthOf(moves, metric), metric)}, ${formatTime(secondsOf(game, performance.now()))}`;
  const goBack = () => {
    resume(game);
    showBoard();
  };
  const remove = () => {
    discard(game.id);
    update({ lastGame: null });
    listGames();
  };
  const cross = svg("svg", { "aria-hidden": "true" }, svg("use", { href: "#icon-close" }));
  return html(
    "li",
    {},
    button({ class: "resume" }, goBack, miniature(game, position), html("span", {}, size, " ", progress)),
    button(
      { class: "button quiet square", "aria-label": phrases.removeGame, title: phrases.removeGame },
      remove,
      cross,
    ),
  );
}

/** @param {import("../state.js").State} present */
function draw({ unfinished, game }) {
  const others = unfinished.filter(({ id }) => id !== game.id);
  byId("games").hidden = others.length === 0;
  byId("game-list").replaceChildren(...others.map(row));
}

export const connectGames = () =>
  watch(({ unfinished, game, settings }) => [unfinished, game.id, settings.language], draw);
