/** Finds the `interview` command of the installation that this extension came with. */

import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import { fileURLToPath } from "node:url";

const WINDOWS = process.platform === "win32";
// Seen from the folder that holds the package: an environment, a Windows user site, a checkout.
const NEARBY = WINDOWS ? ["../../Scripts", "../Scripts", ".venv/Scripts"] : ["../../../bin", ".venv/bin"];

/**
 * The program and its first arguments.
 * @param {unknown} configured The `command` of pi's `interview` settings: a path, or a list of words.
 * @returns {string[]}
 */
export function findProgram(configured) {
  const words = [configured ?? []].flat().map(String).filter(Boolean);
  if (words.length) return words.with(0, words[0].replace(/^~(?=[/\\])/, homedir));
  const packages = join(realpathSync(fileURLToPath(import.meta.url)), "../../../..");
  // Only absolute folders of the PATH: the working folder is a project, and may hold anything.
  const onPath = (process.env.PATH ?? "").split(delimiter).filter(isAbsolute);
  const found = [...NEARBY.map((folder) => join(packages, folder)), ...onPath]
    .map((folder) => join(folder, WINDOWS ? "interview.exe" : "interview"))
    .find(existsSync);
  if (!found) throw new Error("The `interview` command wasn't found. `interview setup pi` says what to set.");
  return [found];
}
