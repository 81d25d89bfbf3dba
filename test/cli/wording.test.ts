import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { parseAst } from "rolldown/parseAst";
import { forTerminal } from "../../src/cli/wording.ts";
import { repositoryRoot } from "../support/sandbox.ts";
import { TOOL_WORDS } from "./rig.ts";

/** Texts that no command line leads to, or that `failure.ts` replaces whole. */
const NEVER_SHOWN = [
  /^Call clonst_status with this thread_id/,
  /^Tell the user that this call failed/,
  /^Ask the user/,
  /^Pass the user's own words/,
  /^The scope "\w+" (takes no ref|needs `paths`)/,
];

const isNode = (value) => typeof value?.type === "string";
const nodesIn = (node) => [node, ...Object.values(node).flat().filter(isNode).flatMap(nodesIn)];

/** An error's making, a hint or a warning. */
const speaksToCaller = ({ callee, key, id }) =>
  /error|invalid|warn|hint/i.test(
    [callee?.name, callee?.object?.name, key?.name, id?.name].join(" "),
  );

function textOf({ type, value, quasis }) {
  if (type === "TemplateLiteral") return [quasis.map((part) => part.value.cooked).join("X")];
  return type === "Literal" && typeof value === "string" && value.includes(" ") ? [value] : [];
}

function textsIn(file) {
  const program = parseAst(readFileSync(join(repositoryRoot, file), "utf8"), { lang: "ts" });
  return nodesIn(program).filter(speaksToCaller).flatMap(nodesIn).flatMap(textOf);
}

test("no error, hint or warning in the source reaches a terminal in the words of the MCP tools", () => {
  const files = globSync(
    "src/{api,ledger,round,history,settings,subject,store,reviewers,approvals,feedback}/**/*.ts",
    {
      cwd: repositoryRoot,
      // These describe fields and kinds for the reference pages.
      exclude: (file) => /(schema|results|events)\.ts$/.test(file),
    },
  );
  const texts = [...new Set(files.flatMap(textsIn))].filter(
    (text) => !text.endsWith("No quota was spent."),
  );
  assert.ok(
    texts.filter((text) => TOOL_WORDS.test(text)).length > 30,
    "the search finds the texts",
  );
  const shown = texts
    .filter((text) => !NEVER_SHOWN.some((pattern) => pattern.test(text)))
    .map(forTerminal);
  assert.deepEqual(
    shown.filter((text) => TOOL_WORDS.test(text)),
    [],
    "src/cli/wording.ts needs a rule for each",
  );
});

test("a file that is named like an argument keeps its name", () => {
  const warning = "A credential was replaced at thread_id.js:3 and src/thread_id/content.js:4.";
  assert.equal(forTerminal(warning), warning);
});
