// The JSON Schemas that the package ships for editors. `npm run docs` writes them.

import { join } from "node:path";
import * as z from "zod";
import { configSchema } from "../src/settings/schema.ts";
import { sharedSchema } from "../src/settings/shared/schema.ts";

const FOLDER = join(import.meta.dirname, "..", "schemas");

function schemaText(title: string, settings: z.ZodObject): string {
  const schema = z.toJSONSchema(settings.extend({ $schema: z.string().optional() }), {
    io: "input",
    target: "draft-7",
    // A misspelt key is what an editor can catch best.
    override({ jsonSchema }) {
      if (jsonSchema.properties) jsonSchema.additionalProperties = false;
    },
  });
  // VS Code reads these two, and would otherwise mark what Clonst accepts.
  const leniency = { allowComments: true, allowTrailingCommas: true };
  return `${JSON.stringify({ title, ...leniency, ...schema }, null, 2)}\n`;
}

export const jsonSchemas = (): { path: string; fresh: string }[] => [
  {
    path: join(FOLDER, "config.schema.json"),
    fresh: schemaText("A user's settings for Clonst: config.json", configSchema),
  },
  {
    path: join(FOLDER, "clonst.schema.json"),
    fresh: schemaText("A repository's settings for Clonst: .clonst.json", sharedSchema),
  },
];
