// A course whose class has one student of each kind, in repositories behind a stand-in for ssh.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { binary, folder } from "./support.js";

const source = (file) => readFileSync(join(import.meta.dirname, file), "utf8");

/** An entry that does nothing, and that fails if it has the flag FAILS. */
export const telltale = (who, ...flags) =>
  [`WHO "${who}"`, ...flags].map((it) => `#define ${it}\n`).join("") + source("../c/telltale.c");

export function write(file, text) {
  mkdirSync(dirname(join(folder, file)), { recursive: true });
  writeFileSync(join(folder, file), text);
}

export function push(student, files) {
  for (const [name, text] of Object.entries(files)) write(`repos/${student}/${name}`, text);
  const author = ["-c", "user.name=A student", "-c", "user.email=student@example.edu"];
  for (const words of ["-c init.defaultBranch=main init -q", "add -A", "commit -q -m Work"])
    execFileSync("git", [...author, ...words.split(" ")], { cwd: join(folder, "repos", student) });
}

/** Runs a night, on which the repository of `cutOff` does not answer, and gives what it prints. */
export function night({ cutOff = "nobody" } = {}) {
  const refusal = `case $2 in *${cutOff}*) echo 'Connection refused' >&2; exit 255;; esac`;
  write("ssh.sh", `${refusal}\ncd '${folder}' && exec sh -c "git \${2#git-}"\n`);
  const ssh = { GIT_SSH_COMMAND: `sh '${folder}/ssh.sh'`, GIT_SSH_VARIANT: "simple" };
  const options = { cwd: folder, encoding: "utf8", env: { ...process.env, ...ssh } };
  const { status, stdout, stderr } = spawnSync(binary, ["course", "course.toml"], options);
  // Someone in this class is always held.
  if (status !== 3) throw new Error(`the night ended with status ${status}: ${stderr}`);
  return stdout;
}

/** Writes the course, with more keys for its `[publish]` table. */
export function openCourse(publishing = "") {
  const students = ["idler", "faller", "blue", "typist", "absent", "decided", "held", "remote"];
  write("roster.csv", ["id,login", ...students.map((id) => `${id},${id}`), "李雷,none"].join("\n"));
  push("idler", { "entry.c": telltale("idler") });
  push("faller", { "entry.c": telltale("faller", "FAILS") });
  push("blue", { "entry.c": `#pragma GCC visibility push(default)\n${source("entry.c")}` });
  push("typist", { "entry.c": "int joust_mineopoly_v1 = semicolon\n" });
  push("absent", { "README.md": "Soon.\n" });
  push("decided", { "entry.c": telltale("decided") });
  push("held", { "one/entry.c": telltale("one"), "two/entry.c": telltale("two") });
  push("remote", { "entry.c": telltale("remote") });
  write(
    "course.toml",
    `format = "joust-course"
version = 1
game = "mineopoly"
title = "Spring cup"
out = "course"
[class]
roster = "roster.csv"
url = "git@example.edu:repos/{login}"
[grades]
games = 2
pass_rate = [99, 0, 0, 0]
seed = 70
[competition]
rounds = 1
sizes = [10]
seed = 1
[publish]
${publishing}
[[decision]]
id = "decided"
reason = "Agreed in <b>office hours"
score = 80
`,
  );
}
