// A shared remote with real git, and clones of it that each have a home of their own.

import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { numbered } from "../subject/support.ts";
import { createSandbox } from "../support/sandbox.ts";
import { localReviewer } from "./local.ts";

export function setUpTeam(t) {
  const remote = createSandbox(t);
  remote.commit({ "a.js": numbered(30), "b.js": "b\n" });
  const url = `file://${join(remote.home, "remote.git")}`;
  remote.git("clone", "-q", "--bare", ".", "../remote.git");
  remote.git("--git-dir=../remote.git", "config", "uploadpack.allowFilter", "true");

  function clone(...options) {
    const box = createSandbox(t);
    box.git("clone", "-q", ...options, url, ".");
    const reviewer = localReviewer(box);
    function setLine(number, text) {
      const lines = fs.readFileSync(join(box.project, "a.js"), "utf8").split("\n");
      box.write({ "a.js": lines.with(number - 1, text).join("\n") });
    }
    /** Runs a command that Clonst printed, as a user would. Returns whether it succeeded. */
    const run = (command) =>
      spawnSync(command, { shell: true, cwd: box.project, env: box.env }).status === 0;
    const check = (...flags) => reviewer.clonst(["check", "--base", "origin/main", ...flags]);
    const save = (...flags) => reviewer.clonst(["approvals", "save", ...flags]);
    return { ...box, ...reviewer, setLine, run, check, save };
  }
  return { clone };
}

export const gitCommandsIn = ({ stdout }) => stdout.match(/(?<=^ {2})git .*/gm);
