// Files by picker, drop, paste or path. Each goes to the server at once, or when it is back.
import { isAsked } from "./answers.js";
import { isOnline } from "./connection.js";
import { current } from "./focus.js";
import {
  $,
  $$,
  button,
  element,
  form,
  on,
  onAction,
  Refused,
  randomId,
  reasonFor,
  request,
  t,
} from "./page.js";
import { apply, complain, questionAt } from "./questions.js";

/**
 * @typedef {import("./answers.js").Question} Question
 * @typedef {{question: Question, file: File, stop: AbortController}} Pending
 */

const MAX_FILE_MB = 50;
/** By upload id. @type {Map<string, Pending>} */
const pending = new Map();
/** @type {Promise<Question | undefined> | undefined} */
let working;

/** @param {string} id @param {string} name @param {Node | string} picture @param {string} detail */
function row(id, name, picture, detail) {
  const remove = button("×", "remove", { "aria-label": t("script.remove", { name }), value: id });
  return element(
    "li",
    {},
    picture,
    element("bdi", {}, name),
    element("span", { className: "hint" }, detail),
    remove,
  );
}

/** @param {Question} question */
function paint(question) {
  const waiting = [...pending].filter(
    ([id, { question: its }]) => its === question && !question.files.some((file) => file.id === id),
  );
  const old = $(".files", question.card);
  const key = [...question.files.map(({ id }) => id), ...waiting.map(([id]) => `${id}…`)].join();
  if ((old?.dataset.key ?? "") === key) return;
  old?.remove();
  if (!key) return;
  const list = element("ul", { className: "files row", "data-key": key });
  for (const { id, name, size, image } of question.files) {
    const thumbnail = image && element("img", { src: `files/${id}`, alt: name });
    const picture = thumbnail ? element("button", { type: "button", className: "zoom" }, thumbnail) : "";
    list.append(
      row(id, name, picture, size < 1e6 ? `${Math.ceil(size / 1e3)} kB` : `${(size / 1e6).toFixed(1)} MB`),
    );
  }
  for (const [id, { file }] of waiting) list.append(row(id, file.name, "", t("script.upload_waiting")));
  $('input[type="file"]', question.card).after(list);
}

/** @param {Question} question @param {{items: any[]}} reply */
function arrived(question, { items }) {
  apply(items);
  const file = question.files.at(-1);
  if (question.type !== "image" || !file || file.image) return;
  const text = t("script.attached_as_file", { name: file.name });
  $(".files", question.card).append(
    element("li", { className: "hint" }, element("span", { role: "alert" }, text)),
  );
}

/** @param {string} id @param {Pending} upload */
async function sendFile(id, { question, file, stop }) {
  const { name } = file;
  if (file.size > MAX_FILE_MB * 2 ** 20) throw new Refused(t("script.too_big", { name, limit: MAX_FILE_MB }));
  await file
    .slice(0, 1)
    .arrayBuffer()
    .catch(() => Promise.reject(new Refused(t("script.file_unreadable", { name }))));
  const query = new URLSearchParams({ question: question.id, name });
  arrived(question, await request("PUT", `files/${id}?${query}`, file, { signal: stop.signal }));
}

/** Sends what is pending, one at a time. Resolves to a question whose upload failed, if any did. */
async function work() {
  let failed;
  for (const [id, upload] of pending) {
    try {
      await sendFile(id, upload);
      pending.delete(id);
    } catch (error) {
      if (upload.stop.signal.aborted) continue;
      failed = upload.question;
      complain(failed, reasonFor(error));
      if (!(error instanceof Refused)) break;
      pending.delete(id);
    }
    paint(upload.question);
  }
  working = undefined;
  return failed;
}

/** Starts what is pending, and returns the promise of `work` if anything is under way. */
function uploadsDone() {
  if (pending.size) working ??= work();
  return working;
}

/** @param {Question} question @param {Iterable<File>} files */
export function addFiles(question, files) {
  complain(question);
  for (const file of files) pending.set(randomId(), { question, file, stop: new AbortController() });
  paint(question);
  if (isOnline()) uploadsDone();
}

/** @param {Element} source */
async function addPath(source) {
  const question = questionAt(source);
  const field = question && $(".path", question.card);
  if (!question || !field.value.trim()) return undefined;
  complain(question);
  try {
    arrived(question, await request("POST", "files", { question: question.id, path: field.value }));
    field.value = "";
    return undefined;
  } catch (error) {
    complain(question, reasonFor(error));
    return question;
  }
}

/** @type {Promise<Question | undefined>[]} */
let underWay = [];

/** Everything that a submit must wait for, a path that was typed but not yet added included. */
export function filesSettled() {
  const paths = underWay;
  const typed = () => $$(".path", form).filter((field) => field.value.trim() && !field.closest("[hidden]"));
  if (!paths.length && !typed().length && !uploadsDone()) return undefined;
  underWay = [];
  return (async () => {
    await Promise.all(paths);
    return (await Promise.all([uploadsDone(), ...typed().map(addPath)])).find(Boolean);
  })();
}

/** @param {HTMLElement} source */
function toggleZone(source) {
  const card = /** @type {HTMLElement} */ (source.closest(".card"));
  const toggle = $('[data-do="attach"]', card);
  const open = toggle.ariaExpanded !== "true";
  if (!$(".drop-zone", card)) $(".tools", card).after($("#drop-zone").content.cloneNode(true));
  $(".drop-zone", card).hidden = !open;
  toggle.setAttribute("aria-expanded", open);
  (open ? $('[data-do="choose"]', card) : toggle).focus();
}

/** The question under the pointer or the focus, else the latest. @param {Event} event */
function receiver({ target }) {
  return [questionAt(target), current()].find((question) => question && isAsked(question));
}

onAction("attach", toggleZone);
onAction("choose", (source) => $('input[type="file"]', source.closest(".card") ?? source).click());
onAction("add-path", (source) => underWay.push(addPath(source)));
onAction("camera", async (source) => (await import("./camera.js")).openCamera(questionAt(source)));
onAction("remove", (source) => {
  const question = /** @type {Question} */ (questionAt(source));
  const id = /** @type {HTMLButtonElement} */ (source).value;
  pending.get(id)?.stop.abort();
  const wasPending = pending.delete(id);
  complain(question);
  $('[data-do="attach"], [data-do="choose"]', question.card).focus();
  paint(question);
  const removal = request("DELETE", `files/${id}`).then(
    () => undefined,
    (error) => void (wasPending || complain(question, reasonFor(error))),
  );
  underWay.push(removal);
});

form.addEventListener("change", (/** @type {{target: HTMLInputElement}} */ { target }) => {
  const question = questionAt(target);
  if (!question || !target.files) return;
  addFiles(question, [...target.files]);
  target.value = "";
});

form.addEventListener("keydown", (/** @type {KeyboardEvent & {target: HTMLElement}} */ event) => {
  const { target, key } = event;
  if (event.isComposing || event.keyCode === 229 || event.repeat || event.ctrlKey || event.metaKey) return;
  if (key === "Enter" && target.matches(".path")) underWay.push(addPath(target));
  else if (
    key === "Escape" &&
    $('[data-do="attach"][aria-expanded="true"]', target.closest(".card") ?? target)
  ) {
    toggleZone(target);
  } else return;
  event.preventDefault();
});

document.addEventListener("paste", (event) => {
  const question = receiver(event);
  const { files, types } = event.clipboardData ?? new DataTransfer();
  // Spreadsheets copy a picture along with their text. In a text field the text is meant.
  const isText = types.includes("text/plain") && document.activeElement?.matches('textarea, [type="text"]');
  if (!question || !files.length || isText || $("dialog[open]")) return;
  event.preventDefault();
  addFiles(question, [...files]);
});

for (const name of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  document.addEventListener(name, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    // Anywhere on the page, or the browser would leave the form to show the file.
    event.preventDefault();
    const question = receiver(event);
    $(".dropping")?.classList.remove("dropping");
    if (name === "dragover") question?.card.classList.add("dropping");
    if (name === "drop" && question) addFiles(question, [...event.dataTransfer.files]);
  });
}

on("change", paint);
on("online", () => {
  for (const { question } of pending.values()) complain(question);
  uploadsDone();
});
