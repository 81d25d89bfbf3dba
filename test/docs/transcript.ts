// Plays the `console` blocks of a page. A line that starts with `$ ` is run in a shell, and the
// lines below it are its output. A line with only `…` stands for lines that the page leaves out.
// `$ # words` is a step by hand, which the scene carries out.

import { chmodSync } from "node:fs";
import { delimiter, join } from "node:path";
import { start } from "../cli/rig.ts";
import { builtProgram, writeFiles } from "../support/sandbox.ts";

const CONSOLE_BLOCK = /(?<=^```console\n)[^]*?(?=^```$)/gm;
const COMMAND_AND_OUTPUT = /^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm;

/** Hides what differs from run to run: ids, hashes, dates and times. */
const masked = (output) =>
  output
    .replaceAll(/\d{4}-\d\d-\d\d(?: \d\d:\d\d)?/g, "DATE")
    .replaceAll(/\b[\da-f]{7,}\b/g, "ID")
    .replaceAll(/\b(?:\d+ min )?[\d.]+ (?:s|min)\b/g, "TIME")
    .replaceAll(/just now|TIME ago/g, "AGO")
    .replaceAll(/ {2,}/g, "  ");

export function isShownBy(output, printed) {
  const escape = (text) => text.replaceAll(/[$()*+.?[\\\]^{|}]/g, "\\$&");
  const pieces = masked(printed).split(/^…\n/m).map(escape);
  return new RegExp(`^${pieces.join("(?:.*\\n)+")}$`).test(masked(output));
}

function putClonstOnPath({ home, env }) {
  writeFiles(home, {
    "bin/clonst": `#!/bin/sh\nexec "${process.execPath}" "${builtProgram}" "$@"\n`,
  });
  chmodSync(join(home, "bin/clonst"), 0o755);
  env.PATH = [join(home, "bin"), env.PATH].join(delimiter);
}

async function outputOf(command, { sandbox, byHand = {} }) {
  if (command.startsWith("# ")) {
    const step = byHand[command.slice(2)];
    if (!step) throw new Error(`The scene has no step "${command}".`);
    await step();
    return "";
  }
  const { stdout } = await start(sandbox, "sh", ["-c", `exec 2>&1; ${command}`]);
  const shown = stdout.replaceAll(sandbox.home, "~").replaceAll(/ +$/gm, "").trimEnd();
  return shown === "" ? "" : `${shown}\n`;
}

/** The page with today's output. Output that the page still shows rightly stays as it is. */
export async function played(page, scene) {
  putClonstOnPath(scene.sandbox);
  const freshBlocks = [];
  for (const [block] of page.matchAll(CONSOLE_BLOCK)) {
    let fresh = "";
    for (const [, command, printed] of block.matchAll(COMMAND_AND_OUTPUT)) {
      const output = await outputOf(command, scene);
      fresh += `$ ${command}\n${isShownBy(output, printed) ? printed : output}`;
    }
    freshBlocks.push(fresh);
  }
  return page.replaceAll(CONSOLE_BLOCK, () => freshBlocks.shift());
}
