import assert from "node:assert/strict";
import { test } from "node:test";
import "./support.js";
import { pause } from "../../interview/static/js/later/rounds.js";

test("a remote page polls soon at first, and under 80 times in ten minutes", () => {
  const times = [0];
  while (times.at(-1) < 600_000) times.push(times.at(-1) + pause(times.at(-1), 10_000));
  assert.equal(times[1], 1000);
  assert.ok(times.length < 80, `${times.length} polls`);
});

test("no pause is longer than the next round waits for", () => {
  for (const waited of [0, 5000, 3_600_000]) assert.equal(pause(waited, 500), 500);
});
