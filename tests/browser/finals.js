import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { buildEntry, folder, joust, joustJson } from "./support.js";

/** Plays a run of Mine-opoly and its finals. Beside the built-ins, all entries print and fail. */
export function playFinals(name, entries) {
  const [players, library] = [["miner", "blocker", "random"], buildEntry(`${name}.so`)];
  mkdirSync(join(folder, `${name}-class`));
  for (let number = players.length; number < entries; number++) {
    copyFileSync(library, join(folder, `${name}-class/student${number}.so`));
  }
  const run = ["--sizes", 10, "--rounds", 1, "--seed", 1, "--out", `${name}-run`];
  joust("run", "mineopoly", ...players, `${name}-class`, ...run);
  const finals = ["--out", name, "--top", entries, "--rounds", 1, "--seed", 2, "--named"];
  return joustJson("finals", `${name}-run`, ...finals);
}
