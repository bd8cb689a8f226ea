// The switch between light and dark. `boot.js` applies it.
import { data, onAction } from "./page.js";

onAction("theme", () => {
  const { dataset } = document.documentElement;
  dataset.mode = dataset.scheme === "dark" ? "light" : "dark";
  dispatchEvent(new Event("modechange"));
  try {
    sessionStorage.setItem(`mode:${data.id}`, dataset.mode);
  } catch {
    // Storage is blocked, so the choice lasts until a reload.
  }
});
