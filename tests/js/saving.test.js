import assert from "node:assert/strict";
import { createDecipheriv, randomBytes } from "node:crypto";
import { beforeEach, test } from "node:test";
import { Autosave } from "../../interview/static/js/autosave.js";
import { Store } from "../../interview/static/js/storage.js";
import { Uploads } from "../../interview/static/js/uploads.js";
import { barePage, useServer, useStorage } from "./support.js";

beforeEach(useStorage);

function questionOn(page, fields = {}) {
  const question = {
    id: "q",
    files: [],
    verdict: { at: 0 },
    refresh() {},
    complain(text = "") {
      this.complaint = text;
    },
    refuse(reason) {
      this.complaint = reason;
    },
    ...fields,
  };
  page.questions.set(question.id, question);
  return question;
}

/** Never answers, as on a dead connection. */
const hang = (signal) =>
  new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));

test("a private field reaches the server and not the browser's storage", async () => {
  const page = barePage();
  const autosave = new Autosave(page);
  let sent;
  useServer((_method, _path, { body }) => {
    sent = body;
    return { state: page.state };
  });
  page.emit(
    "edit",
    questionOn(page, { type: { privateFields: ["text"] }, entry: { at: 1, text: "hunter2", note: "prod" } }),
  );
  await autosave.flush();
  assert.match(sent, /hunter2/);
  assert.deepEqual(autosave.entries.get("q"), { at: 1, note: "prod" });
  assert.ok(!autosave.hasUnsent);
});

test("an entry that the server refuses stays unsent, and its card says why", async () => {
  const page = barePage();
  const autosave = new Autosave(page);
  const question = questionOn(page, { entry: { at: 1 } });
  useServer(() => ({ state: page.state, problems: [["q", "Too long."]] }));
  page.emit("edit", question);
  await autosave.flush();
  assert.deepEqual([autosave.hasUnsent, question.complaint], [true, "Too long."]);
  page.state.status = "aborted";
});

test("storage is pruned of other interviews' old records only, and may be blocked", () => {
  const [ours, theirs] = [new Store("interview", "a"), new Store("interview", "b")];
  ours.set("old", { at: 1 });
  theirs.set("old", { at: 1 });
  theirs.set("new", { at: Date.now() });
  ours.prune();
  assert.deepEqual([ours.names(), theirs.names()], [["old"], ["new"]]);
  globalThis.localStorage = null;
  ours.set("x", { at: 1 });
  assert.deepEqual([ours.get("x"), ours.names()], [undefined, []]);
});

test("a removal that the server missed outlasts a reload, and holds up the submit until it is made", async () => {
  const page = barePage({ isOnline: false });
  const question = questionOn(page, { files: [{ id: "f1" }] });
  new Uploads(page).remove(question, "f1");
  assert.deepEqual(question.files, []);

  const reloaded = new Uploads(page);
  assert.ok(reloaded.removed.has("f1") && reloaded.isBusy);
  useServer(() => Promise.reject(new TypeError()));
  assert.equal(await reloaded.settled(), question);
  const log = useServer();
  assert.equal(await reloaded.settled(), undefined);
  assert.deepEqual(log, ["DELETE files/f1"]);
  assert.ok(!new Uploads(page).isBusy);
});

test("a file that reaches the server after its removal is removed again", async () => {
  const page = barePage();
  const [uploads, question] = [new Uploads(page), questionOn(page)];
  useServer();
  uploads.remove(question, "late");
  await uploads.settled();
  const log = useServer();
  assert.deepEqual(uploads.withoutRemoved(question, [{ id: "late" }, { id: "kept" }]), [{ id: "kept" }]);
  await uploads.settled();
  assert.deepEqual([...new Set(log)], ["DELETE files/late"]);
});

test("an upload that hangs on a dead connection is sent again under its id", async () => {
  const page = barePage();
  const uploads = new Uploads(page);
  const question = questionOn(page);
  let log;
  await new Promise((resolve) => {
    log = useServer((_method, _path, { signal }) => {
      resolve();
      return log.length === 1 ? hang(signal) : {};
    });
    uploads.add(question, [new File(["a"], "a.txt")]);
  });
  await page.emit("offline");
  await page.emit("online");
  assert.equal(await uploads.settled(), undefined);
  assert.deepEqual([log.length, log[0], question.complaint], [2, log[1], ""]);
});

test("one refused file stops no other, and each cause has its own words", async () => {
  const unreadable = (name, error) => ({
    name,
    size: 1,
    arrayBuffer: () => Promise.reject(new DOMException("", error)),
  });
  for (const [file, message] of [
    [{ name: "big.bin", size: 50 * 2 ** 20 + 1 }, /big.bin is over the limit of 50 MB/],
    [unreadable("app.log", "NotReadableError"), /app.log changed while it was being read/],
    [unreadable("src", "NotFoundError"), /A folder has to be zipped/],
  ]) {
    const page = barePage();
    const [uploads, question, log] = [new Uploads(page), questionOn(page), useServer()];
    uploads.add(question, [file, new File(["a"], "a.txt")]);
    assert.equal(await uploads.settled(), question);
    assert.match(question.complaint, message);
    assert.deepEqual([log.length, uploads.isBusy], [1, false]);
  }
});

test("a record is encrypted with ChaCha20, and only its secret reads it", () => {
  const [secret, other] = [randomBytes(32), randomBytes(32)];
  const record = { at: 5, text: "日本語 😀 ".repeat(2000) };
  new Store("kind", "a", [], secret.toString("hex")).set("q", record);
  const bytes = Buffer.from(JSON.parse(localStorage.getItem("kind:a:q")).encrypted, "base64");
  const decipher = createDecipheriv(
    "chacha20",
    secret,
    Buffer.concat([Buffer.alloc(4), bytes.subarray(0, 12)]),
  );
  assert.deepEqual(JSON.parse(decipher.update(bytes.subarray(12))), record);
  for (const wrong of [other.toString("hex"), null])
    assert.equal(new Store("kind", "a", [], wrong).get("q"), undefined);

  new Store("kind", "a").set("plain", { at: 1, text: "From an earlier release" });
  const successor = new Store("kind", "b", ["a"], secret.toString("hex"));
  assert.deepEqual([successor.get("q"), successor.get("plain").text], [record, "From an earlier release"]);
});
