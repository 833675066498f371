// The moves left, where each legal move leads, and the line.

import { advisor, LONG_SEARCH_SECONDS } from "../advisor.js";
import { connection } from "../api.js";
import { button, byId, html, onClick } from "../dom.js";
import { describeError } from "../errors.js";
import { game } from "../game.js";
import { formatNumber, phrases } from "../i18n.js";
import { tileName } from "../looks.js";
import { legalPushes } from "../metric.js";
import { writeMoves } from "../notation.js";
import { attempt, copy } from "../notices.js";
import { settingChanged, settings, showsTablebase } from "../settings.js";
import { table } from "../table.js";

const MOVES_SHOWN = 160;
const OPTIONS_SHOWN = 6;
/** A look-up answers sooner than this, and emptying the card for it would only flicker. */
const PATIENCE_MS = 120;

/** @type {Record<string, string>} The way that the tile goes. */
const TILE_ARROWS = { U: "↓", D: "↑", L: "→", R: "←" };

let patience = 0;

/** @param {string} push */
function option(push) {
  const tile = game.position.tileFor(push) ?? 0;
  const outcome = advisor.outcome(push);
  const play = () => {
    if (game.position.tileFor(push) === tile) game.play([push]);
  };
  const name = html("b", {}, `${tileName(game.goal, tile)} ${TILE_ARROWS[push[0]]}`);
  const guess = advisor.suggestion === push ? phrases.suggested : "?";
  const words = outcome ? [phrases[outcome.kind], phrases.thenLeft(outcome.length)] : [guess];
  const result = words.map((text) => html("span", {}, text));
  return html("li", {}, button({ class: `option ${outcome?.kind ?? ""}` }, play, name, ...result));
}

function drawOptions() {
  const list = byId("options");
  const hadFocus = list.contains(document.activeElement);
  const rank = (/** @type {string} */ push) =>
    advisor.suggestion === push ? -1 : (advisor.outcome(push)?.length ?? Number.MAX_SAFE_INTEGER);
  const pushes = legalPushes(game.position).toSorted((a, b) => rank(a) - rank(b));
  list.replaceChildren(...pushes.slice(0, OPTIONS_SHOWN).map(option));
  if (hadFocus) list.querySelector("button")?.focus();
}

function note() {
  const { line, failure } = advisor;
  if (failure) return describeError(failure);
  if (!line && !connection.online) return phrases.errorOffline;
  return line && !line.optimal && line.lowerBound > 1 ? phrases.atLeast(formatNumber(line.lowerBound)) : "";
}

function draw() {
  const { line } = advisor;
  const isStuck = advisor.failure !== null || !connection.online;
  const card = byId("verdict");
  card.hidden = !showsTablebase() || advisor.unsolvable !== null || game.won;
  card.ariaBusy = String(!isStuck && (advisor.searching || !line));

  const length = line?.length ?? 0;
  const figure = line ? `${line.optimal ? "" : "≤"}${formatNumber(length)}` : isStuck ? "?" : "…";
  byId("glance").textContent = card.hidden ? "" : figure;
  if (card.hidden) return;
  byId("distance").textContent = figure;
  byId("distance").classList.toggle("long", figure.length > 6);
  const status = isStuck ? "" : phrases.searching;
  byId("distance-unit").textContent = line ? phrases.movesLeft(length, settings.metric) : status;
  byId("proof").textContent = line ? (line.optimal ? phrases.proven : phrases.unproven) : "";
  byId("proof").dataset.tone = line?.optimal ? "good" : "";
  byId("verdict-note").textContent = note();
  drawOptions();

  const text = byId("line");
  text.textContent = line ? writeMoves(line.moves.slice(0, MOVES_SHOWN), settings.notation) : "";
  text.classList.toggle("cut", text.scrollHeight > text.clientHeight + 2);
  byId("line-help").textContent = length ? phrases.notationHelp[settings.notation] : "";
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
  onClick("copy-line", () => attempt(copy(writeMoves(advisor.line?.moves ?? "", settings.notation))));
  onClick("search-longer", () => attempt(advisor.searchLonger()));
  advisor.changed.listen(drawSoon);
  for (const signal of [table.changed, connection.changed, settingChanged]) signal.listen(draw);
}
