// `npm run docs`: rewrites the tables in docs/ from the schemas.
// A table stands between `<!-- name -->` and `<!-- end -->`.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ERROR_KINDS } from "../src/api/error.ts";
import { ANSWER_LIMITS, LISTED_OMISSIONS } from "../src/api/limits.ts";
import { pingResultSchema } from "../src/api/ping-schema.ts";
import { reviewResultSchema } from "../src/api/result-schema.ts";
import { listedReviewSchema, standingSchema } from "../src/api/status-schema.ts";
import { buildProgram } from "../src/cli/program.ts";
import { feedbackResultSchema, topicsResultSchema } from "../src/feedback/results.ts";
import { eventSchema } from "../src/ledger/events.ts";
import { TOOLS } from "../src/mcp/tools.ts";
import { configSchema } from "../src/settings/schema.ts";
import { sharedSchema } from "../src/settings/shared/schema.ts";
import { jsonSchemas } from "./json-schemas.ts";
import { argumentTable, resultTable, settingsTable, table } from "./schema-table.ts";
import { toolList } from "./tool-list.ts";

export const RESULTS = {
  review: reviewResultSchema,
  standing: standingSchema,
  listed: listedReviewSchema,
  ping: pingResultSchema,
  feedback: feedbackResultSchema,
  topics: topicsResultSchema,
};

const code = (text: string): string => `\`${text}\``;

const TABLES: Record<string, string> = {
  ...Object.fromEntries(
    TOOLS.map(({ name, input }) => [`arguments ${name}`, argumentTable(input)]),
  ),
  ...Object.fromEntries(
    Object.entries(RESULTS).map(([name, schema]) => [`result ${name}`, resultTable(schema)]),
  ),
  commands: table(
    ["command", "does", "options"],
    buildProgram().commands.map((command) => [
      code(command.name()),
      command.summary() || command.description(),
      command.options.map(({ long }) => code(long)).join(" "),
    ]),
  ),
  settings: settingsTable(configSchema),
  "shared settings": settingsTable(sharedSchema),
  errors: table(
    ["kind", "when"],
    Object.entries(ERROR_KINDS).map(([kind, when]) => [code(kind), when]),
  ),
  events: table(
    ["type", "when", "fields"],
    eventSchema.options.map(({ shape, description }) => {
      const fields = Object.keys(shape).filter((field) => field !== "type");
      return [code(shape.type.value), description, fields.map(code).join(", ")];
    }),
  ),
  limits: table(
    ["what", "limit", "beyond it"],
    [
      [
        "a reviewer's answer",
        `${ANSWER_LIMITS.characters.toLocaleString("en")} characters`,
        "not clean; whole in the raw output",
      ],
      ["nesting in an answer", `${ANSWER_LIMITS.depth} levels`, "not clean"],
      [
        "a list in an answer",
        `${ANSWER_LIMITS.entries} entries`,
        "not clean; the rest is in the raw output",
      ],
      [
        "`omitted` in a result or a prompt",
        `${LISTED_OMISSIONS} files`,
        "counted; the report names all",
      ],
    ],
  ),
};

const DOCS = join(import.meta.dirname, "..", "docs");

export function pages(): { path: string; text: string; fresh: string }[] {
  const filled = (_: string, name: string): string => {
    if (!(name in TABLES)) {
      throw new Error(`The docs ask for a table "${name}", which does not exist.`);
    }
    return `<!-- ${name} -->\n${TABLES[name]}\n<!-- end -->`;
  };
  return readdirSync(DOCS)
    .filter((name) => name.endsWith(".md"))
    .map((name) => {
      const text = readFileSync(join(DOCS, name), "utf8");
      return {
        path: join(DOCS, name),
        text,
        fresh: text.replaceAll(/^<!-- ([\w ]+) -->\n[^]*?^<!-- end -->/gm, filled),
      };
    });
}

if (process.argv[1] === import.meta.filename) {
  const files = [...pages(), ...jsonSchemas(), toolList()];
  for (const { path, fresh } of files) writeFileSync(path, fresh);
}
