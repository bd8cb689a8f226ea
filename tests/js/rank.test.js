import assert from "node:assert/strict";
import { test } from "node:test";
import { moved, placedAfter } from "../../interview/static/js/questions/rank/order.js";

test("an item moves to a place, and stops at the ends", () => {
  const orders = [-1, 0, 1, 2, 3].map((place) => moved([..."abc"], "b", place).join(""));
  assert.deepEqual(orders, ["bac", "bac", "abc", "acb", "acb"]);
});

test("a digit adds to those that lead, unless it is one of them", () => {
  assert.deepEqual(
    [..."abc"].map((item) => placedAfter([..."abc"], item, 2)),
    [1, 1, 3],
  );
});
