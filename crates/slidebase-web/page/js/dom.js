// Elements are built from nodes and strings, never from markup, so text stays text.

/** @typedef {Record<string, string | number>} Attributes */

/**
 * The element that index.html has under this id.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!found || (type && !(found instanceof type))) throw new Error(`the page has no fitting #${id}`);
  return /** @type {T} */ (found);
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Attributes} attributes
 * @param {() => void} action
 * @param {(Node | string)[]} children
 */
export function button(attributes, action, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", action);
  return element;
}

/**
 * Fills a description list.
 * @param {HTMLElement} list
 * @param {[name: string, value: string][]} figures
 */
export function showFigures(list, figures) {
  list.replaceChildren(...figures.map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value))));
}

/**
 * Sets CSS variables.
 * @param {HTMLElement} element
 * @param {Attributes} variables
 */
export function setVariables(element, variables) {
  for (const [name, value] of Object.entries(variables)) element.style.setProperty(`--${name}`, String(value));
}

/**
 * What a field holds, if that is a whole number within the limits. Forms are not left to the browser's own checks,
 * which speak the browser's language and not the page's.
 * @param {HTMLInputElement} field
 */
export function wholeNumberIn({ valueAsNumber: number }, least = 0, most = 1e9) {
  return Number.isInteger(number) && number >= least && number <= most ? number : null;
}

/**
 * A button that is greyed by `aria-disabled` keeps the keyboard's focus, but does not act.
 * @param {string} id
 * @param {() => void} action
 */
export function onClick(id, action) {
  const element = byId(id);
  element.addEventListener("click", () => element.ariaDisabled === "true" || action());
}

/**
 * Handles a form in place of the browser. In a text area of several rows Enter breaks the line, and Ctrl+Enter submits.
 * @param {string} id
 * @param {() => void} action
 */
export function onSubmit(id, action) {
  const form = byId(id, HTMLFormElement);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
  form.addEventListener("click", (event) => {
    const isSubmit = event.target instanceof HTMLButtonElement && event.target.type === "submit";
    if (isSubmit && event.detail > 1) event.preventDefault();
  });
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !(event.target instanceof HTMLTextAreaElement)) return;
    const submits = event.ctrlKey || event.metaKey || (event.target.rows === 1 && !event.shiftKey);
    if (!submits) return;
    event.preventDefault();
    if (!event.repeat) form.requestSubmit();
  });
}
