// Troubles of the whole page, which stay in sight for as long as they last.

import { byId } from "../dom.js";
import { describeError } from "../errors.js";
import { phrases } from "../i18n.js";
import { clearErrors } from "../notices.js";
import { watch } from "../state.js";

/** @param {import("../state.js").State} present */
function draw({ online, brokenLink }) {
  byId("outage").textContent = online ? "" : phrases.errorOffline;
  byId("broken-link").textContent = brokenLink ? phrases.brokenLink(describeError(brokenLink.error)) : "";
}

export function connectBanners() {
  watch(({ online, brokenLink, settings }) => [online, brokenLink, settings.language], draw);
  watch(({ game, settings }) => [game.id, game.goal, settings.language], clearErrors);
  watch(
    ({ online }) => [online],
    ({ online }) => online && clearErrors(),
  );
}
