import assert from "node:assert/strict";
import { test } from "node:test";
import { align } from "../../interview/static/js/questions/review/alignment.js";
import { inOrder, quoteOf } from "../../interview/static/js/questions/review/entry.js";

const columns = (shown, ...lines) => align([...shown], lines)?.map(({ line, column }) => `${line}:${column}`);

test("a list's marker and a link's target aren't taken for the text", () => {
  assert.deepEqual(columns("1.", "1. 1."), ["0:3", "0:4"]);
  assert.deepEqual(columns("abc", "> [a](b.c)", "> **b**c"), ["0:3", "1:4", "1:7"]);
});

test("they count where they turn out to be text, and what isn't in the source has no place", () => {
  assert.deepEqual(columns("-a](b)", "- a](b)"), ["0:0", "0:2", "0:3", "0:4", "0:5", "0:6"]);
  assert.equal(columns("é", "%C3%A9"), undefined);
});

test("columns count code points", () => {
  assert.equal(quoteOf(["😀ab", "c😀d"], [2, 2]), "b\nc😀");
});

test("comments sort by their place, with images last", () => {
  const comments = [
    { id: "d", box: [0, 9, 1, 1] },
    { id: "c", box: [5, 1, 1, 1] },
    { id: "b", rows: [10, 10] },
    { id: "a", rows: [9, 12], columns: [3, 4] },
  ];
  assert.equal(
    inOrder(comments)
      .map(({ id }) => id)
      .join(""),
    "abcd",
  );
});
