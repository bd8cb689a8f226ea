import assert from "node:assert/strict";
import { test } from "node:test";
import { plainNumber, stepped } from "../../interview/static/js/questions/number.js";

test("the page guesses only at numbers that leave no doubt", () => {
  assert.deepEqual(["12", " -5 ", "2.5", "7.0625"].map(plainNumber), [12, -5, 2.5, 7.0625]);
  for (const text of ["", "1,5", "1.500", "10k", "1/2", "5e", "0x10", "−5"])
    assert.equal(plainNumber(text), undefined);
});

test("an arrow goes to the next number that the question takes", () => {
  for (const [value, direction, rules, expected] of [
    [2, 1, {}, 3],
    [0.1, -1, {}, -0.9],
    [0.2, 1, { step: 0.1 }, 0.3],
    [0.3, -1, { step: 0.1 }, 0.2],
    [4, 1, { min: 1, step: 2 }, 5],
    [9, 1, { min: 1, max: 10, step: 2 }, 9],
    [0, -1, { min: 5, step: 1 }, 5],
    [9.5, 1, { max: 10 }, 10],
  ]) {
    assert.equal(stepped(value, direction, rules), expected);
  }
});
