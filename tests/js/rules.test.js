import "./support.js";
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { conditionHolds } from "../../interview/static/js/branching.js";
import { inputOf } from "../../interview/static/js/copy.js";
import { verdict } from "../../interview/static/js/ending.js";
import { isHotkey } from "../../interview/static/js/keyboard.js";
import { inWords } from "../../interview/static/js/progress.js";
import { canDefer } from "../../interview/static/js/tools.js";

test("no module but an entry point does anything on being imported", async () => {
  const folder = new URL("../../interview/static/js/", import.meta.url);
  const entryPoints = [
    "boot.js",
    "main.js",
    "inbox/main.js",
    "inbox/doorway.js",
    "media/inside-frame.js",
    "media/inside-site.js",
    "joined/main.js",
  ];
  const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".js"));
  const modules = names.filter((name) => !entryPoints.includes(name));
  assert.ok(modules.length > 20);
  // Node has no document, so a module that reached for it would throw.
  for (const name of modules) await import(new URL(name, folder));
});

test("a condition needs one wanted value of each question, of the same JSON type", () => {
  const given = { a: ["x", 1], b: [true], hidden: [] };
  const holds = (when) => conditionHolds(Object.entries(when), (id) => given[id]);
  assert.ok(holds({ a: [1, 2], b: [true] }));
  for (const when of [{ a: ["1"] }, { a: [true] }, { b: [1] }, { a: ["x"], b: [false] }, { hidden: ["x"] }]) {
    assert.ok(!holds(when), JSON.stringify(when));
  }
});

test("preselections don't count as done", () => {
  const words = (open, preselected, answered) =>
    inWords({ open, default: preselected, answered, unasked: 3 });
  assert.deepEqual(words(0, 25, 0), { count: "0 of 25", rest: "25 preselected", share: 0 });
  assert.deepEqual(words(1, 1, 2), { count: "2 of 4", rest: "1 unanswered · 1 preselected", share: 0.5 });
  assert.equal(words(0, 0, 2).rest, "All answered");
  assert.equal(words(0, 0, 0).count, "");
});

test("a host's required question can't be passed back, and a round's can", () => {
  const offered = (deferrable) => [false, true].map((required) => canDefer({ deferrable }, { required }));
  assert.deepEqual(offered("all"), [true, true]);
  assert.deepEqual(offered("optional"), [true, false]);
  assert.deepEqual(offered(null), [false, false]);
});

test("a hotkey needs exactly its modifiers", () => {
  const press = (fields) => ({
    key: "L",
    code: "KeyL",
    shiftKey: false,
    altKey: false,
    ctrlKey: false,
    metaKey: false,
    ...fields,
  });
  assert.ok(isHotkey(press({ ctrlKey: true, shiftKey: true }), "mod+shift+l"));
  assert.ok(isHotkey(press({ metaKey: true, shiftKey: true }), "mod+shift+l"));
  assert.ok(isHotkey(press({ key: "¬", altKey: true }), "option+l"));
  assert.ok(!isHotkey(press({ ctrlKey: true }), "mod+shift+l"));
  assert.ok(!isHotkey(press({ ctrlKey: true, altKey: true }), "alt+l"));
  assert.ok(!isHotkey(press({}), ""));
});

test("answers that nobody received are never called sent, and the page says how to get them", () => {
  const [text, command, settled] = verdict({ status: "completed", delivery: "undelivered" }, "abc");
  assert.match(text, /nobody received them/);
  assert.deepEqual([command, settled], ["interview wait abc", false]);
  assert.match(verdict({ status: "completed", delivery: "sent" }, "abc")[0], /were sent/);
  assert.equal(verdict({ status: "completed", delivery: "unsaved" }, "abc")[2], false);
  assert.equal(verdict({ status: "cancelled", delivery: null }, "abc")[1], "interview resume abc");
});

test("the raw copy has every field that holds something, and no private one", () => {
  const entry = { at: 1, touched: true, note: "Small\ndata", asked_back: "Costs?", delegated: false };
  const question = {
    id: "db",
    type: { privateFields: ["key"] },
    entry: { ...entry, picks: ["SQLite"], write_in: "", notes: { Redis: "no", MySQL: "" }, key: "hunter2" },
    files: [{ name: "a.log" }],
    controls: {},
    page: { uploads: { pending: new Map([["1", { question: { id: "db" }, name: "b.log" }]]) } },
  };
  assert.deepEqual(inputOf(question), [
    ...["picks:", "  1: SQLite", "notes:", "  Redis: no", "note: Small", "    data"],
    ...["my_question_to_you: Costs?", "files_not_included:", "  1: a.log", "  2: b.log"],
  ]);
});
