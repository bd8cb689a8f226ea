// A joined machine's state, in words.
import { notice } from "#js/inbox/rows.js";
import { t } from "#js/words.js";

/** @typedef {{name: string, state: "up" | "connecting" | "down", reason: string}} MachineState */

/** @type {string[]} */
let shown = [];

/** Above the list, a notice for each that isn't up. @param {MachineState[]} machines */
export function showMachines(machines) {
  const texts = new Map(machines.map((machine) => [machine.name, describe(machine)]));
  for (const name of [...shown, ...texts.keys()]) notice(`machine-${name}`, texts.get(name));
  shown = [...texts.keys()];
}

/** Nothing, for one that is up. @param {MachineState} machine */
export function describe({ name, state, reason }) {
  if (state === "up") return "";
  return t(state === "down" ? "script.machine_down" : "script.machine_connecting", { machine: name, reason });
}
