import "./branching.js";
import "./copy.js";
import "./countdown.js";
import "./ending.js";
import "./keyboard.js";
import "./queue.js";
import "./theme.js";
import "./typed.js";
import "./zoom.js";
import { $, emit } from "./page.js";

// "start" brings the draft in, and "ready" acts on it.
emit("start");
emit("ready");

// What not every form has waits until this one can be answered.
setTimeout(() => {
  if ($("#outline")) import("./outline.js");
  if ($(".media")) import("./media.js");
});
