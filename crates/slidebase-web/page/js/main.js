// State lives in game, advisor, table, autoplay, editor and settings; each view draws from it.

import { connectAddress } from "./address.js";
import { connectInput } from "./input.js";
import { connectBoard } from "./views/board.js";
import { connectCensus } from "./views/census.js";
import { connectOffer } from "./views/offer.js";
import { connectPreferences } from "./views/preferences.js";
import { connectReview } from "./views/review.js";
import { connectSetupCards } from "./views/setup-cards.js";
import { connectShapeDialog } from "./views/shape-dialog.js";
import { connectTransport } from "./views/transport.js";
import { connectUnsolvable } from "./views/unsolvable.js";
import { connectVerdict } from "./views/verdict.js";

// First, so that the others draw in the right language.
connectPreferences();
connectBoard();
connectTransport();
connectSetupCards();
connectShapeDialog();
connectOffer();
connectUnsolvable();
connectVerdict();
connectReview();
connectCensus();
connectInput();
connectAddress();
