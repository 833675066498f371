// State lives in game, advisor, table, autoplay, editor, history and settings; each view draws from it.

import { connectFocus } from "./focus.js";
import { connectHistory } from "./history.js";
import { connectKeyboard } from "./keyboard.js";
import { connectPointer } from "./pointer.js";
import { connectBanners } from "./views/banners.js";
import { connectBoard } from "./views/board.js";
import { connectCensus } from "./views/census.js";
import { connectOffer } from "./views/offer.js";
import { connectPositionCard } from "./views/position-card.js";
import { connectPreferences } from "./views/preferences.js";
import { connectPuzzleCard } from "./views/puzzle-card.js";
import { connectReview } from "./views/review.js";
import { connectShapeDialog } from "./views/shape-dialog.js";
import { connectTransport } from "./views/transport.js";
import { connectUnsolvable } from "./views/unsolvable.js";
import { connectVerdict } from "./views/verdict.js";
import { connectWordsDialog } from "./views/words-dialog.js";

// First, so that the others draw in the right language.
connectPreferences();
connectBoard();
connectTransport();
connectPuzzleCard();
connectPositionCard();
connectShapeDialog();
connectWordsDialog();
connectOffer();
connectUnsolvable();
connectVerdict();
connectReview();
connectCensus();
connectBanners();
connectPointer();
connectKeyboard();
connectFocus();
connectHistory();
