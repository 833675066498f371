// The dialog for a goal of one's own words or colours.

import { byId, onClick, onSubmit } from "../dom.js";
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

export function connectWordsDialog() {
  onClick("own-words", open);
  onClick("words-cancel", () => dialog.close());
  onSubmit("words-form", async () => {
    if (!(await attempt(openBoard(text.value), byId("words-error")))) return;
    dialog.close();
    showBoard();
  });
}
