import { copyFileSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { type Case, copyLayer, type Layer } from "./case.ts";

interface Toolchain {
  /** Commands that succeed where the tools work. Finding a name on PATH is not enough: some systems ship stubs. */
  checks: string[][];
  steps: string[][];
}

const PYTHON = process.platform === "win32" ? "python" : "python3";
const SQLITE_3_35 = "import sqlite3; assert sqlite3.sqlite_version_info >= (3, 35)";

const TOOLCHAINS: Record<string, Toolchain> = {
  "proof.mjs": { checks: [], steps: [[process.execPath, "proof.mjs"]] },
  "proof.py": { checks: [[PYTHON, "-c", SQLITE_3_35]], steps: [[PYTHON, "proof.py"]] },
  "proof.pl": { checks: [["perl", "-v"]], steps: [["perl", "proof.pl"]] },
  "proof.sh": { checks: [["bash", "-c", "command -v gzip"]], steps: [["bash", "proof.sh"]] },
  "proof.c": {
    checks: [["cc", "--version"]],
    steps: [["cc", "-o", "proof.exe", "proof.c"], ["./proof.exe"]],
  },
  "Proof.java": {
    checks: [
      ["javac", "-version"],
      ["java", "-version"],
    ],
    steps: [
      ["javac", "-cp", ".", "Proof.java"],
      ["java", "-cp", ".", "Proof"],
    ],
  },
};

export const proofOf = ({ folder }: Case): string | undefined =>
  readdirSync(folder).find((file) => file in TOOLCHAINS);

/** The program that this proof needs and this machine lacks. */
export async function missingTool(proof: string): Promise<string | undefined> {
  for (const [program, ...args] of TOOLCHAINS[proof].checks) {
    if ((await execa(program, args, { reject: false })).failed) return program;
  }
  return undefined;
}

export async function runProof(
  sample: Case,
  proof: string,
  layers: Layer[],
): Promise<{ holds: boolean; output: string }> {
  const cwd = mkdtempSync(join(tmpdir(), "clonst-proof-"));
  try {
    for (const layer of layers) copyLayer(sample, layer, cwd);
    copyFileSync(join(sample.folder, proof), join(cwd, proof));
    for (const [program, ...args] of TOOLCHAINS[proof].steps) {
      const { failed, all } = await execa(program, args, { cwd, all: true, reject: false });
      if (failed) return { holds: false, output: all };
    }
    return { holds: true, output: "" };
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
