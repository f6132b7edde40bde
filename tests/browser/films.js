// Games, played and written as pages.
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { folder, joust, joustJson } from "./support.js";

/** Plays one game, and writes its replay and its page. */
export function film(name, ...match) {
  const [replay, page] = [`${name}.json`, `${name}.html`];
  const outcome = joustJson("match", ...match, "--seed", 7, "--save", replay, "--html", page);
  const at = (turn) => joustJson("replay", replay, "--turn", turn);
  return { ...outcome, replay, page, at, bytes: statSync(join(folder, page)).size };
}

/** The page of the same game with these drawings, a list for each seat. */
export function withDrawings({ replay }, ...drawings) {
  const file = JSON.parse(readFileSync(join(folder, replay)));
  drawings.forEach((list, seat) => (file.record.players[seat].drawings = list));
  writeFileSync(join(folder, "drawn.json"), JSON.stringify(file));
  joust("replay", "drawn.json", "--html", "drawn.html");
  return "drawn.html";
}
