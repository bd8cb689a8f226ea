// Taking a photo. The camera is on only while its dialog is open.
import { $, element, onAction, t } from "./page.js";
import { complain } from "./questions.js";
import { addFiles } from "./uploads.js";

const dialog = $("#camera-dialog");
const video = $("video", dialog);
const canvas = $("canvas", dialog);
const devices = $("select", dialog);
const shoot = $('[data-do="shoot"]', dialog);
/** @type {import("./answers.js").Question} */
let receiver;
let turn = 0;

function release() {
  turn += 1;
  for (const track of video.srcObject?.getTracks() ?? []) track.stop();
  video.srcObject = null;
}

/** @param {boolean} taken */
function showPhoto(taken) {
  video.hidden = shoot.hidden = taken;
  canvas.hidden = $('[data-do="retake"]', dialog).hidden = $('[data-do="use-photo"]', dialog).hidden = !taken;
  $(".primary:not([hidden])", dialog).focus();
}

/** @param {string} [deviceId] */
async function start(deviceId) {
  release();
  const mine = turn;
  shoot.disabled = true;
  try {
    const wish = { width: { ideal: 1920 }, ...(deviceId ? { deviceId: { exact: deviceId } } : {}) };
    const stream = await navigator.mediaDevices.getUserMedia({ video: wish, audio: false });
    // The dialog may have closed while the browser asked for permission.
    if (mine !== turn) return stream.getVideoTracks()[0].stop();
    video.srcObject = stream;
    await video.play();
    const cameras = (await navigator.mediaDevices.enumerateDevices()).filter(
      ({ kind }) => kind === "videoinput",
    );
    devices.replaceChildren(
      ...cameras.map((camera, index) => new Option(camera.label || `${index + 1}`, camera.deviceId)),
    );
    devices.value = stream.getVideoTracks()[0].getSettings().deviceId;
    devices.hidden = cameras.length < 2;
    shoot.disabled = false;
    showPhoto(false);
  } catch (error) {
    if (mine !== turn) return;
    dialog.close();
    complain(receiver, t("script.camera_failed", { reason: /** @type {Error} */ (error).message }));
    const link = element("a", { href: location.pathname, target: "_blank" }, t("script.camera_elsewhere"));
    $(".problem", receiver.card).append(" ", link);
  }
}

/** @param {import("./answers.js").Question | undefined} question */
export function openCamera(question) {
  if (!question) return;
  receiver = question;
  dialog.showModal();
  showPhoto(false);
  start();
}

dialog.addEventListener("close", release);
devices.addEventListener("change", () => start(devices.value));
onAction("retake", () => showPhoto(false));
onAction("shoot", () => {
  Object.assign(canvas, { width: video.videoWidth, height: video.videoHeight });
  canvas.getContext("2d").drawImage(video, 0, 0);
  showPhoto(true);
});
onAction("use-photo", () => {
  // In one step, so that a submit which follows at once finds the photo under way.
  const bytes = Uint8Array.from(atob(canvas.toDataURL("image/jpeg", 0.92).split(",")[1]), (c) =>
    c.charCodeAt(0),
  );
  addFiles(receiver, [new File([bytes], "photo.jpg")]);
  dialog.close();
});
