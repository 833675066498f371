// tsc sees that both languages have every phrase, but errors are looked up by any name.

import assert from "node:assert/strict";
import { test } from "node:test";
import { en } from "../page/js/locales/en.js";
import { ru } from "../page/js/locales/ru.js";

test("both languages word the same errors", () => {
  assert.deepEqual(Object.keys(ru.errors), Object.keys(en.errors));
});
