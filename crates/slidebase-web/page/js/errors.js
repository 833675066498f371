// Puts a failure into the page's own words and language, from its kind and facts.

import { ApiError } from "./api.js";
import { phrases } from "./i18n.js";

/** @param {import("./api.js").Failure} failure */
export function describeFailure(failure) {
  const { errors } = phrases;
  const wording = [failure.kind, failure.code].find((name) => name && Object.hasOwn(errors, name)) ?? "internal";
  const sentence = errors[wording](failure);
  if (failure.move) {
    const advice = failure.legal_in ? ` ${phrases.tryAnotherNotation}` : "";
    return phrases.atMove(failure.move, sentence + advice);
  }
  return failure.line > 1 ? phrases.atLine(failure.line, sentence) : sentence;
}

/** @param {unknown} error */
export function describeError(error) {
  if (error instanceof ApiError) return describeFailure(error.failure);
  console.error(error);
  return phrases.errorBrowser;
}
