import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { RESULTS } from "../../scripts/reference.ts";
import { fieldsOf, jsonSchemaOf } from "../../scripts/schema-table.ts";
import { ERROR_KINDS } from "../../src/api/error.ts";
import { exitCodeFor } from "../../src/cli/exit.ts";
import { buildProgram } from "../../src/cli/program.ts";
import { TOOLS } from "../../src/mcp/tools.ts";
import { configSchema } from "../../src/settings/schema.ts";

const typeOf = (schema) => schema.anyOf?.map(typeOf).join("|") ?? [schema.type].flat().join("|");

/** One line for each thing that a program may rely on. */
function linesOf(owner, schema) {
  return fieldsOf(jsonSchemaOf(schema), true).flatMap(({ name, required, schema: field }) => [
    `${owner} ${name}: ${typeOf(field)}${required ? ", required" : ""}`,
    ...(field.enum ?? []).map((value) => `${owner} ${name} = ${value}`),
    ...("default" in field && name !== "deny_read"
      ? [`${owner} ${name} default ${JSON.stringify(field.default)}`]
      : []),
  ]);
}

const commandLines = (command) => [
  `command ${command.name()}`,
  ...command.options.flatMap(({ flags, long, argChoices }) => [
    `command ${command.name()} ${flags.replace(/<.*>/, "VALUE")}`,
    ...(argChoices ?? []).map((choice) => `command ${command.name()} ${long} = ${choice}`),
  ]),
];

const program = buildProgram();
const current = [
  ...TOOLS.flatMap(({ name, input }) => [`tool ${name}`, ...linesOf(`tool ${name}`, input)]),
  ...Object.entries(RESULTS).flatMap(([name, schema]) => linesOf(`result ${name}`, schema)),
  ...Object.keys(ERROR_KINDS).map((kind) => `error ${kind}: exit ${exitCodeFor(kind)}`),
  ...linesOf("setting", configSchema),
  ...[program, ...program.commands].flatMap(commandLines),
];
const pinned = readFileSync(new URL("../fixtures/interface.txt", import.meta.url), "utf8")
  .split("\n")
  .filter(Boolean);
const missingFrom = (lines, others) => others.filter((line) => !lines.includes(line)).join("\n");

test("nothing that a released program relies on is gone or changed", () => {
  assert.equal(missingFrom(current, pinned), "");
});

test("all that is public is pinned", () => {
  assert.ok(
    missingFrom(pinned, current) === "",
    `Add to test/fixtures/interface.txt:\n${missingFrom(pinned, current)}`,
  );
});
