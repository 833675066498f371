// The dialog for a goal of one's own words or colours.

import { ApiError } from "../api.js";
import { byId, onClick, onSubmit } from "../dom.js";
import { Objection } from "../errors.js";
import { showBoard } from "../focus.js";
import { phrases } from "../i18n.js";
import { attempt } from "../notices.js";
import { openBoard } from "../setup.js";

const dialog = byId("words-dialog", HTMLDialogElement);
const text = byId("words-text", HTMLTextAreaElement);

function open() {
  text.value ||= phrases.wordsSample;
  byId("words-error").replaceChildren();
  dialog.showModal();
}

async function play() {
  if (!text.value.trim()) throw new Objection(phrases.needsRows);
  try {
    await openBoard(text.value);
  } catch (error) {
    const isOneLine = !/[\n/;|]/.test(text.value.trim());
    const isRefused = error instanceof ApiError && error.failure.code === "bad_input";
    throw isOneLine && isRefused ? new Objection(phrases.needsRows) : error;
  }
}

export function connectWordsDialog() {
  onClick("own-words", open);
  onClick("words-cancel", () => dialog.close());
  onSubmit("words-form", async () => {
    if (!(await attempt(play(), byId("words-error")))) return;
    dialog.close();
    showBoard();
  });
}
