// Puts a failure into the page's own words and language, from its kind and facts.

import { ApiError } from "./api.js";
import { phrases } from "./i18n.js";

/** Something that the page itself refuses. Its message is already in the page's language. */
export class Objection extends Error {}

/** @param {import("./api.js").Failure} failure */
export function describeFailure(failure) {
  const { errors } = phrases;
  const wording = [failure.kind, failure.code].find((name) => name && Object.hasOwn(errors, name)) ?? "internal";
  const sentence = errors[wording](failure);
  if (typeof failure.move === "number") {
    const advice = failure.legal_in ? ` ${phrases.tryAnotherNotation}` : "";
    return phrases.atMove(failure.move, sentence + advice);
  }
  return failure.line > 1 ? phrases.atLine(failure.line, sentence) : sentence;
}

/** @param {unknown} error */
export function describeError(error) {
  if (error instanceof ApiError) return describeFailure(error.failure);
  if (error instanceof Objection) return error.message;
  console.error(error);
  return phrases.errorBrowser;
}
