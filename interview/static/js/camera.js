// Taking a photo. The camera is on only while its dialog is open.
import { $, element } from "#js/dom.js";
import { t } from "#js/words.js";

/** @import { Question } from "#js/question.js" */

class Camera {
  dialog = $("#camera-dialog", document, HTMLDialogElement);
  video = $("video", this.dialog, HTMLVideoElement);
  canvas = $("canvas", this.dialog, HTMLCanvasElement);
  devices = $("select", this.dialog, HTMLSelectElement);
  /** @type {MediaStream | undefined} */
  stream;
  /** Counts the starts and releases, by which a start that took long knows that it is no longer wanted. */
  turn = 0;

  /** @param {Question} question */
  constructor(question) {
    this.question = question;
    const closed = new AbortController();
    const { signal } = closed;
    this.devices.addEventListener("change", () => this.start(this.devices.value), { signal });
    this.control("retake").addEventListener("click", () => this.showPhoto(false), { signal });
    this.control("shoot").addEventListener("click", () => this.shoot(), { signal });
    this.control("use-photo").addEventListener("click", () => this.usePhoto(), { signal });
    this.dialog.addEventListener("close", () => closed.abort(), { signal });
    signal.addEventListener("abort", () => this.release());
  }

  /** @param {string} action */
  control(action) {
    return $(`[data-do="${action}"]`, this.dialog, HTMLButtonElement);
  }

  release() {
    this.turn += 1;
    for (const track of this.stream?.getTracks() ?? []) track.stop();
    this.video.srcObject = null;
  }

  /** @param {boolean} taken */
  showPhoto(taken) {
    this.video.hidden = this.control("shoot").hidden = taken;
    this.canvas.hidden = this.control("retake").hidden = this.control("use-photo").hidden = !taken;
    $(".primary:not([hidden])", this.dialog).focus();
  }

  /** @param {string} [deviceId] */
  async start(deviceId) {
    this.release();
    const { turn, video, devices, question } = this;
    this.control("shoot").disabled = true;
    try {
      const wish = { width: { ideal: 1920 }, ...(deviceId ? { deviceId: { exact: deviceId } } : {}) };
      const stream = await navigator.mediaDevices.getUserMedia({ video: wish, audio: false });
      // The dialog may have closed while the browser asked for permission.
      if (turn !== this.turn) return stream.getVideoTracks()[0].stop();
      video.srcObject = this.stream = stream;
      await video.play();
      const cameras = (await navigator.mediaDevices.enumerateDevices()).filter(
        ({ kind }) => kind === "videoinput",
      );
      devices.replaceChildren(
        ...cameras.map((camera, index) => new Option(camera.label || `${index + 1}`, camera.deviceId)),
      );
      devices.value = stream.getVideoTracks()[0].getSettings().deviceId ?? "";
      devices.hidden = cameras.length < 2;
      this.control("shoot").disabled = false;
      this.showPhoto(false);
    } catch (error) {
      if (turn !== this.turn) return;
      this.dialog.close();
      question.complain(t("script.camera_failed", { reason: /** @type {Error} */ (error).message }));
      const link = element("a", { href: location.pathname, target: "_blank" }, t("script.open_in_browser"));
      $(".problem", question.card).append(" ", link);
    }
  }

  shoot() {
    const { canvas, video } = this;
    Object.assign(canvas, { width: video.videoWidth, height: video.videoHeight });
    canvas.getContext("2d")?.drawImage(video, 0, 0);
    this.showPhoto(true);
  }

  /** In one step, so that a submit which follows at once finds the photo under way. */
  usePhoto() {
    const encoded = this.canvas.toDataURL("image/jpeg", 0.92).split(",")[1];
    const bytes = Uint8Array.from(atob(encoded), (character) => character.charCodeAt(0));
    this.question.page.uploads.add(this.question, [new File([bytes], "photo.jpg")]);
    this.dialog.close();
  }
}

/** @param {Question} question */
export function openCamera(question) {
  if (document.querySelector("dialog[open]")) return; // The second click of two.
  const camera = new Camera(question);
  camera.dialog.showModal();
  camera.showPhoto(false);
  camera.start();
}
