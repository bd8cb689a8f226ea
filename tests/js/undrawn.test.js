import assert from "node:assert/strict";
import { test } from "node:test";
import { undrawnLines } from "#js/media/undrawn.js";

test("a diagram's comments and overwritten labels are listed, and its keywords, ids and styles aren't", () => {
  const source = ["graph LR", "%% Shop", "A[Drop it] --> B", "A[Shop] -->|pays| B", "style A fill:#ffd", ""];
  assert.deepEqual(undrawnLines(source.join("\n"), "Shop pays B", "flowchart-A-0"), [
    "%% Shop",
    "A[Drop it] --> B",
  ]);
});
