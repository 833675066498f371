// The moves left, where each legal move leads, and the line.

import { advisor, LONG_SEARCH_SECONDS } from "../advisor.js";
import { button, byId, html, onClick } from "../dom.js";
import { game } from "../game.js";
import { formatNumber, phrases } from "../i18n.js";
import { tileName } from "../looks.js";
import { writeMoves } from "../notation.js";
import { attempt, copy, describeError } from "../notices.js";
import { MOVES } from "../position.js";
import { settingChanged, settings, showsTablebase } from "../settings.js";
import { table } from "../table.js";

const MOVES_SHOWN = 160;
/** A look-up answers sooner than this, and emptying the card for it would only flicker. */
const PATIENCE_MS = 120;

/** @type {Record<string, string>} The way that the tile goes. */
const TILE_ARROWS = { U: "↓", D: "↑", L: "→", R: "←" };

let patience = 0;

/** @param {string} move */
function option(move) {
  const tile = game.position.tileFor(move);
  if (tile === null) return [];
  const outcome = advisor.outcome(move);
  const kind = outcome ? (outcome.closer ? "closer" : "farther") : null;
  const play = () => {
    if (game.position.tileFor(move) === tile) game.play([move]);
  };
  const name = html("b", {}, `${tileName(tile)} ${TILE_ARROWS[move]}`);
  const guess = advisor.line?.moves[0] === move ? phrases.suggested : "?";
  const result = html("span", {}, outcome && kind ? `${phrases[kind]} ${outcome.length}` : guess);
  return [html("li", {}, button({ class: `option ${kind ?? ""}` }, play, name, result))];
}

function drawOptions() {
  const list = byId("options");
  const hadFocus = list.contains(document.activeElement);
  const rank = (/** @type {string} */ move) =>
    advisor.line?.moves[0] === move ? 0 : (advisor.outcome(move)?.length ?? Number.MAX_SAFE_INTEGER);
  list.replaceChildren(...MOVES.toSorted((a, b) => rank(a) - rank(b)).flatMap(option));
  if (hadFocus) list.querySelector("button")?.focus();
}

function note() {
  const { line, failure } = advisor;
  if (failure) return describeError(failure);
  return line && !line.optimal && line.lowerBound > 1 ? phrases.atLeast(formatNumber(line.lowerBound)) : "";
}

function draw() {
  const { line, failure } = advisor;
  const card = byId("verdict");
  const lacksTable = table.report?.kind === "full" && !table.answersByLookUp && !line;
  card.hidden = !showsTablebase() || advisor.unsolvable !== null || game.won || lacksTable;
  card.ariaBusy = String(advisor.searching || (!line && !failure));

  const length = line?.moves.length ?? 0;
  const figure = line ? `${line.optimal ? "" : "≤"}${formatNumber(length)}` : "";
  byId("glance").textContent = card.hidden ? "" : figure || "…";
  if (card.hidden) return;
  byId("distance").textContent = figure || (failure ? "?" : "…");
  byId("distance").classList.toggle("long", figure.length > 6);
  byId("distance-unit").textContent = line ? phrases.movesLeft(length) : failure ? "" : phrases.searching;
  byId("proof").textContent = line ? (line.optimal ? phrases.proven : phrases.unproven) : "";
  byId("proof").dataset.tone = line?.optimal ? "good" : "";
  byId("verdict-note").textContent = note();
  drawOptions();

  const text = byId("line");
  text.textContent = line ? writeMoves(game.position, line.moves.slice(0, MOVES_SHOWN), settings.notation) : "";
  text.classList.toggle("cut", text.scrollHeight > text.clientHeight + 2);
  byId("copy-line").hidden = length === 0;
  byId("search-longer").hidden = !line || line.optimal || advisor.searching;
  byId("search-longer").textContent = phrases.searchLonger(LONG_SEARCH_SECONDS);
}

function drawSoon() {
  if (!advisor.line && !advisor.failure && !advisor.unsolvable && table.answersByLookUp) {
    byId("verdict").ariaBusy = "true";
    patience ||= setTimeout(draw, PATIENCE_MS);
    return;
  }
  clearTimeout(patience);
  patience = 0;
  draw();
}

export function connectVerdict() {
  onClick("copy-line", () => attempt(copy(writeMoves(game.position, advisor.line?.moves ?? "", settings.notation))));
  onClick("search-longer", () => attempt(advisor.searchLonger()));
  advisor.changed.listen(drawSoon);
  for (const signal of [table.changed, settingChanged]) signal.listen(draw);
}
