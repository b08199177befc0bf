// The budget for the site's size, which docs/performance.md gives.

import assert from "node:assert/strict";
import { test } from "node:test";
import { gzippedKilobytes, MOST_KILOBYTES } from "./support.js";

test(`the whole site is at most ${MOST_KILOBYTES} KB gzipped`, (t) => {
  const size = gzippedKilobytes();
  t.diagnostic(`it is ${size.toFixed(0)} KB`);
  assert.ok(size <= MOST_KILOBYTES, `it is ${size.toFixed(1)} KB`);
});
