// What each folder under src/ may import. A folder that is not listed here may import no other.

import { readdirSync } from "node:fs";

const RULES = ["text", "api", "answer", "ledger"];
const FILES = [...RULES, "system", "store", "settings"];
const CORE = [
  ...FILES,
  "subject",
  "approvals",
  "decisions",
  "github",
  "reviewers",
  "report",
  "round",
  "history",
];

/** Node's own modules count as layers too: `files` for the file system, `processes` for programs. */
const MAY_IMPORT = {
  text: [],
  api: ["text"],
  answer: ["text", "api"],
  ledger: ["text", "api", "answer"],
  prompt: RULES,
  report: RULES,
  system: ["text", "files", "processes"],
  store: [...RULES, "system", "files"],
  settings: ["text", "api", "store", "files"],
  subject: [...FILES, "files", "processes"],
  approvals: [...FILES, "subject", "files"],
  decisions: [...FILES, "subject", "approvals"],
  github: [...FILES, "subject", "approvals", "report", "files"],
  reviewers: [...FILES, "subject", "files", "processes"],
  round: [
    ...FILES,
    "subject",
    "approvals",
    "decisions",
    "github",
    "reviewers",
    "prompt",
    "report",
    "files",
  ],
  history: [...FILES, "subject", "approvals", "round", "report"],
  feedback: ["text", "api", "store", "settings", "files"],
  mcp: [...CORE, "feedback"],
  cli: [...CORE, "feedback", "mcp", "files", "processes"],
  hooks: [...FILES, "subject", "approvals", "files"],
};

const NODE_MODULES = {
  files: ["node:fs", "node:fs/promises", "atomically"],
  processes: ["node:child_process"],
};

function sourceFolders() {
  const entries = readdirSync(new URL("../src", import.meta.url), { withFileTypes: true });
  return entries.filter((entry) => entry.isDirectory()).map((entry) => entry.name);
}

function overrideFor(folder, allFolders) {
  const allowed = [folder, ...(MAY_IMPORT[folder] ?? [])];
  const layers = [...allFolders, ...Object.keys(NODE_MODULES)];
  const forbidden = layers.filter((layer) => !allowed.includes(layer));
  const group = forbidden.flatMap((layer) => NODE_MODULES[layer] ?? `**/${layer}/**`);
  const message = `src/${folder}/ has no right to import this. The rights are in scripts/layers.js.`;
  return {
    files: [`src/${folder}/**`],
    rules: { "no-restricted-imports": ["error", { patterns: [{ group, message }] }] },
  };
}

/** The table as overrides for the linter, one for each folder that exists. */
export function layerOverrides() {
  const folders = sourceFolders();
  return folders.map((folder) => overrideFor(folder, folders));
}
