// Where the keyboard and the eye go next: back to the board, unless the player is busy elsewhere.

import { byId } from "./dom.js";

let usesKeys = false;

/** Lets the arrows play. For a player at the keyboard, the focus is never out of sight. */
export function focusBoard() {
  byId("board").focus({ preventScroll: true });
  if (usesKeys) reveal(byId("board-space"));
}

/** @param {HTMLElement} element */
export function reveal(element) {
  element.scrollIntoView({ block: "nearest" });
}

/** After a control changed the board, which on a phone may be a screen away from it. */
export function showBoard() {
  focusBoard();
  reveal(byId("stage"));
}

/** Hands the focus to the board when the control that has it is removed, hidden or disabled. */
function catchLostFocus() {
  /** @type {Element | null} */
  let focused = null;
  document.addEventListener("focusin", () => (focused = document.activeElement));
  const observer = new MutationObserver(() => {
    const isLost = focused && (!focused.isConnected || focused.closest("[hidden], :disabled"));
    if (isLost && [focused, document.body].includes(document.activeElement)) focusBoard();
  });
  observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden", "disabled"] });
}

/** A list lets go of the keys once a choice is made, unless the player is stepping through it by key. */
function leaveListsOnceChosen() {
  let isStepping = false;
  const main = byId("main");
  main.addEventListener("keydown", (event) => (isStepping = !event.altKey && ![" ", "Enter"].includes(event.key)));
  for (const type of ["keyup", "pointerdown"]) main.addEventListener(type, () => (isStepping = false));
  main.addEventListener("change", (event) => {
    if (event.target instanceof HTMLSelectElement && !isStepping) focusBoard();
  });
}

export function connectFocus() {
  for (const type of ["keydown", "pointerdown"]) addEventListener(type, () => (usesKeys = type === "keydown"), true);
  catchLostFocus();
  leaveListsOnceChosen();
}
