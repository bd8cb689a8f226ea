// Giving files to a question by picker, drop, paste, camera or path, and the list of them on its card.
import { $, $$, button, closest, element, find, fromTemplate, isComposing, isTextField } from "#js/dom.js";
import { isInView } from "#js/focus.js";
import { dismissButton, notice } from "#js/notices.js";
import { interviewId } from "#js/server.js";
import { t } from "#js/words.js";

/** @import { Page } from "#js/page.js" */
/** @import { Question } from "#js/question.js" */

/** @param {number} size */
const sizeOf = (size) => (size < 1e6 ? `${Math.ceil(size / 1e3)} kB` : `${(size / 1e6).toFixed(1)} MB`);

/** @param {Event} click */
async function enlargeClicked({ currentTarget }) {
  // Few forms ever need the viewer or the camera, and neither takes typed text.
  if (currentTarget instanceof Element) (await import("#js/media/viewer.js")).enlarge(currentTarget);
}

/** @param {string} id @param {string} name @param {boolean} isImage @param {string} detail */
function row(id, name, isImage, detail) {
  const thumbnail = isImage
    ? element("img", { src: `files/${id}?interview=${interviewId()}`, alt: name })
    : undefined;
  return element(
    "li",
    {},
    thumbnail
      ? element("button", { type: "button", className: "zoom", onclick: enlargeClicked }, thumbnail)
      : "",
    element("bdi", {}, name),
    element("span", { className: "hint" }, detail),
    button("×", "remove", { "aria-label": t("script.remove", { name }), value: id }),
  );
}

/** @param {Question} question */
function paint(question) {
  const { files, card, page } = question;
  const waiting = [...page.uploads.pending].filter(
    ([id, upload]) => upload.question === question && !files.some((file) => file.id === id),
  );
  const old = find(".files", card);
  const key = [...files.map(({ id }) => id), ...waiting.map(([id]) => `${id}…`)].join();
  if ((old?.dataset.key ?? "") === key) return;
  old?.remove();
  if (!key) return;
  const rows = [
    ...files.map(({ id, name, size, image }) => row(id, name, image, sizeOf(size))),
    ...waiting.map(([id, { name }]) => row(id, name, false, t("script.upload_waiting"))),
  ];
  question.extras.append(element("ul", { className: "files row", "data-key": key }, ...rows));
}

/** Adds the path that is typed in a field, once. @param {Page} page @param {HTMLInputElement} field */
async function addPath(page, field) {
  const question = page.questionAt(field);
  if (!question || !field.value.trim() || field.readOnly) return;
  field.readOnly = true;
  if (await page.uploads.addPath(question, field.value)) field.value = "";
  field.readOnly = false;
}

/** Starts adding the paths that were typed and left. @param {Page} page */
export function addTypedPaths(page) {
  for (const field of $$(".path", page.form, HTMLInputElement)) {
    if (!field.closest("[hidden]")) addPath(page, field);
  }
}

/** There is no camera outside a secure context, in a sandbox, or in some embedded browsers. @param {ParentNode} within */
function hideUnusableCamera(within) {
  if (!navigator.mediaDevices || origin === "null")
    for (const camera of $$('[data-do="camera"]', within)) camera.hidden = true;
}

/** @param {Question} question */
function openZone(question) {
  const zone = find(".drop-zone", question.card) ?? question.extras.appendChild(fromTemplate("drop-zone"));
  hideUnusableCamera(zone);
  zone.hidden = false;
  $('[data-do="choose"]', zone).focus();
}

/** The question that a paste or a drop is for. If there is none, why not. @param {Page} page @param {Event} event */
function receiver(page, { target }) {
  if (page.isFollowing) return t("script.files_elsewhere");
  if (page.form.hidden) return t("script.files_too_late");
  const under = page.questionAt(target);
  if (under?.isAsked) return under;
  const { current } = page;
  return !under && current?.isAsked && isInView(current.card) ? current : t("script.files_need_question");
}

/** @param {Page} page @param {Event} event @param {FileList} files */
function receive(page, event, files) {
  event.preventDefault();
  const question = receiver(page, event);
  const refusal = typeof question === "string" && question;
  notice("files", refusal, { buttons: [dismissButton()], role: "alert" });
  if (typeof question !== "string") page.uploads.add(question, [...files]);
}

/** @param {Page} page */
function mountTransfers(page) {
  document.addEventListener("paste", (event) => {
    const { files, types } = event.clipboardData ?? new DataTransfer();
    // Spreadsheets copy a picture along with their text. In a text field the text is meant.
    const isText = types.includes("text/plain") && isTextField(document.activeElement);
    if (files.length && !isText && !find("dialog[open]")) receive(page, event, files);
  });
  for (const name of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(name, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      find(".dropping")?.classList.remove("dropping");
      if (name === "drop") return receive(page, event, event.dataTransfer.files);
      const question = name === "dragover" && receiver(page, event);
      if (typeof question === "object") question.card.classList.add("dropping");
    });
  }
}

/** @param {Page} page */
export function mount(page) {
  /** @param {Question} question */
  const pathField = ({ card }) => $(".path", card, HTMLInputElement);

  page.onCardAction("attach", openZone);
  page.onCardAction("choose", ({ card }) => $('input[type="file"]', card).click());
  page.onCardAction("add-path", (question) => addPath(page, pathField(question)));
  page.onCardAction("camera", async (question) => (await import("#js/camera.js")).openCamera(question));
  page.onCardAction("remove", (question, source) => {
    question.controls.focusTarget()?.focus({ preventScroll: true });
    page.uploads.remove(question, source.getAttribute("value") ?? "");
  });

  page.form.addEventListener("change", ({ target }) => {
    const question = page.questionAt(target);
    if (!question || !(target instanceof HTMLInputElement) || !target.files) return;
    page.uploads.add(question, [...target.files]);
    target.value = "";
  });
  page.form.addEventListener("keydown", (event) => {
    const zone = closest(".drop-zone", event.target);
    const question = page.questionAt(zone);
    if (!zone || !question || isComposing(event) || event.repeat || event.ctrlKey || event.metaKey) return;
    if (event.key === "Enter" && event.target === pathField(question)) addPath(page, pathField(question));
    else if (event.key === "Escape" && zone.closest(".extras")) {
      zone.hidden = true;
      question.controls.focusTarget()?.focus();
    } else return;
    event.preventDefault();
  });
  addEventListener("beforeunload", (event) => {
    if (page.uploads.pending.size && !page.form.hidden) event.preventDefault();
  });

  if (page.takesRemarks) mountTransfers(page);
  hideUnusableCamera(page.form);
  page.on("change", paint);
}
