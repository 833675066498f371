// Troubles of the whole page, which stay in sight for as long as they last.

import { connection } from "../api.js";
import { byId } from "../dom.js";
import { describeError } from "../errors.js";
import { game } from "../game.js";
import { past } from "../history.js";
import { phrases } from "../i18n.js";
import { clearErrors } from "../notices.js";
import { settingChanged } from "../settings.js";

function draw() {
  byId("outage").textContent = connection.online ? "" : phrases.errorOffline;
  byId("broken-link").textContent = past.brokenLink ? phrases.brokenLink(describeError(past.brokenLink.error)) : "";
}

export function connectBanners() {
  for (const signal of [connection.changed, past.changed, settingChanged]) signal.listen(draw);
  for (const signal of [game.goalChanged, game.began]) signal.listen(clearErrors);
  connection.changed.listen(() => connection.online && clearErrors());
  settingChanged.listen((name) => name === "language" && clearErrors());
}
