import assert from "node:assert/strict";
import { test } from "node:test";
import {
  blank,
  noteOn,
  picking,
  writing,
  written,
} from "../../interview/static/js/questions/choice/entry.js";
import { matches } from "../../interview/static/js/questions/choice/filter.js";

const entry = (fields) => ({ ...blank, ...fields });

test("one answer replaces the pick and the write-in, and several add up", () => {
  const before = entry({ picks: ["Red"], write_in_picked: true });
  assert.deepEqual(picking(before, "Blue", true, false), { picks: ["Blue"], write_in_picked: false });
  assert.deepEqual(picking(before, "Blue", true, true), { picks: ["Red", "Blue"], write_in_picked: true });
  assert.deepEqual(picking(before, "Red", false, true), { picks: [], write_in_picked: true });
  assert.deepEqual(picking(before, undefined, true, false), { picks: [], write_in_picked: true });
});

test("typing picks the write-in, and emptying it drops it unless its row has a name", () => {
  const typed = writing(entry({ picks: ["Red"] }), "teal", false, false);
  assert.deepEqual(typed, { picks: [], write_in: "teal", write_in_picked: true });
  assert.equal(writing(entry(typed), "", false, false).write_in_picked, false);
  assert.equal(writing(entry(typed), "", false, true).write_in_picked, true);
  assert.deepEqual(writing(entry({ picks: ["Red"] }), "teal", true, false).picks, ["Red"]);
});

test("a named row yields its name until it has text", () => {
  assert.deepEqual(written(entry({ write_in_picked: true, write_in: " " }), "Other"), ["Other"]);
  assert.deepEqual(written(entry({ write_in_picked: true, write_in: "teal" }), "Other"), ["teal"]);
  assert.deepEqual(written(entry({ write_in_picked: true }), ""), []);
  assert.deepEqual(written(entry({ write_in: "teal" }), "Other"), []);
});

test("a label that objects inherit has no note", () => {
  assert.equal(noteOn(blank, "constructor"), "");
});

test("the filter looks past case, accents, width and the order of words", () => {
  for (const [text, query] of [
    ["São Paulo", "sao"],
    ["Sao Paulo", "paulo SÃO"],
    ["İstanbul", "ist"],
    ["Łódź", "lodz"],
    ["Straße", "strasse"],
    ["Tromsø", "tromso"],
    ["ガイド", "ｶﾞｲ"],
    ["Tokyo", "ｔｏｋ"],
  ]) {
    assert.ok(matches(text, query), `${query} in ${text}`);
  }
  assert.ok(!matches("São Paulo", "sao rio"));
  assert.ok(!matches("ガイド", "カ"));
});
