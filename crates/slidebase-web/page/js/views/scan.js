// The ways into the dialog that reads a screenshot, and the card that shows what it read.

import { byId, onClick } from "../dom.js";
import { phrases } from "../i18n.js";
import { attempt } from "../notices.js";
import { watch } from "../state.js";
import { toggleEditing } from "./position-card.js";

/**
 * The dialog is loaded when it is wanted, so that it does not delay the first hint.
 * @param {File} [file]
 */
const openDialog = (file) => attempt(import("./scan-dialog.js").then((dialog) => dialog.show(file)));

/**
 * @param {Event} event
 * @param {DataTransfer | null} data
 */
function takeFile(event, data) {
  const file = data?.files[0];
  // A spreadsheet copies its cells both as text and as a picture.
  const isText = event.target instanceof HTMLTextAreaElement && data?.types.includes("text/plain");
  if (!file || isText) return;
  event.preventDefault();
  openDialog(file);
}

/** @param {import("../state.js").State} present */
function draw({ scan, game, editing }) {
  const card = byId("scan");
  card.hidden = scan?.game !== game.id || game.moves !== "";
  if (!scan || card.hidden) return;
  byId("scan-shot", HTMLImageElement).src = scan.url;
  byId("scan-note").textContent = scan.doubtful.length > 0 ? phrases.scanDoubts : phrases.scanSure;
  byId("scan-swap").ariaPressed = String(editing !== null);
}

export function connectScan() {
  onClick("open-scan", () => openDialog());
  onClick("scan-swap", toggleEditing);
  addEventListener("paste", (event) => takeFile(event, event.clipboardData));
  addEventListener("drop", (event) => takeFile(event, event.dataTransfer));
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  watch(({ scan, game, editing, settings }) => [scan, game.id, !game.moves, !editing, settings.language], draw);
}
