// The chime for an interview that has come, and its switch.
import { $ } from "#js/dom.js";
import { keep, kept } from "#js/kept.js";

const NOTES_HZ = [660, 880];

/** Returns the function that chimes, if the sound is on. */
export function mountSound() {
  const toggle = $("#sound");
  /** @type {AudioContext | undefined} */
  let audio;
  const isOn = () => toggle.ariaPressed === "true";
  const show = () => (toggle.ariaPressed = String(kept("sound") === "on"));

  function wake() {
    audio ??= new AudioContext();
    audio.resume();
    return audio;
  }

  function chime() {
    if (!isOn()) return;
    const context = wake();
    for (const [at, frequency] of NOTES_HZ.entries()) {
      const start = context.currentTime + at * 0.12;
      const tone = new OscillatorNode(context, { frequency });
      const volume = new GainNode(context, { gain: 0 });
      volume.gain.setTargetAtTime(0.12, start, 0.005).setTargetAtTime(0, start + 0.04, 0.08);
      tone.connect(volume).connect(context.destination);
      tone.start(start);
      tone.stop(start + 0.6);
    }
  }

  toggle.addEventListener("click", () => {
    toggle.ariaPressed = String(!isOn());
    keep("sound", isOn() ? "on" : "off");
    chime();
  });
  // A browser may let a page make a sound only once the person has touched it.
  for (const name of ["pointerup", "keydown"]) addEventListener(name, () => isOn() && wake());
  addEventListener("storage", show);
  show();
  return chime;
}
