// The answer to `tools/list`. The build runs this file and bundles its result.
import * as z from "zod";
import type { Tool } from "./tool.ts";
import { TOOLS } from "./tools.ts";

/** The server explains a value that is out of bounds, so the bounds need not cost tokens in every conversation. */
const UNLISTED = new Set([
  "$schema",
  "maxLength",
  "maxItems",
  "minItems",
  "maximum",
  "pattern",
  "additionalProperties",
]);

function listedTool({ name, title, description, input, alwaysLoad }: Tool): object {
  const lean = JSON.stringify(z.toJSONSchema(input, { io: "input" }), (key, value: unknown) =>
    UNLISTED.has(key) ? undefined : value,
  );
  return {
    name,
    title,
    description,
    inputSchema: JSON.parse(lean) as unknown,
    // No tool changes the user's files, and plan mode refuses a tool that does not say so.
    annotations: { readOnlyHint: true },
    ...(alwaysLoad && { _meta: { "anthropic/alwaysLoad": true } }),
  };
}

export default TOOLS.map(listedTool);
