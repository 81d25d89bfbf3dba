// Markdown tables from zod schemas.

import * as z from "zod";

export const table = (head: string[], rows: string[][]): string =>
  [head, head.map(() => "---"), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`)
    .join("\n");

export const jsonSchemaOf = (schema: z.ZodType): any => z.toJSONSchema(schema, { io: "input" });

function typeOf(schema): string {
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(" or ");
  if (Array.isArray(schema.type)) return schema.type.join(" or ");
  const values = schema.enum ?? ("const" in schema ? [schema.const] : null);
  if (values) return values.map((value) => `\`${value}\``).join(", ");
  if (schema.type === "array") return `list of ${typeOf(schema.items)}`;
  return schema.properties ? `\`{ ${Object.keys(schema.properties).join(", ")} }\`` : schema.type;
}

function limitOf({ maxLength, maxItems, minimum, maximum }): string {
  const figure = (number: number): string => number.toLocaleString("en");
  if (maxLength) return `${figure(maxLength)} characters`;
  if (maxItems) return `${figure(maxItems)} entries`;
  if (minimum === undefined || minimum < 0) return "";
  return maximum < Number.MAX_SAFE_INTEGER
    ? `${minimum} to ${figure(maximum)}`
    : `${minimum} or more`;
}

export interface Field {
  name: string;
  required: boolean;
  schema: any;
}

/** With `deep`, the fields of nested objects follow their parent. */
export function fieldsOf(object, deep: boolean, prefix = ""): Field[] {
  return Object.entries<any>(object.properties ?? {}).flatMap(([key, schema]) => {
    const name = prefix + key;
    const inner = schema.anyOf?.[0] ?? schema;
    const field = { name, required: object.required?.includes(key) ?? false, schema };
    if (!deep) return [field];
    const nested = inner.items
      ? fieldsOf(inner.items, deep, `${name}[].`)
      : fieldsOf(inner, deep, `${name}.`);
    return [field, ...nested];
  });
}

export const argumentTable = (input: z.ZodType): string =>
  table(
    ["argument", "type", "limit", "meaning"],
    fieldsOf(jsonSchemaOf(input), true).map(({ name, required, schema }) => [
      `\`${name}\`${required ? " (required)" : ""}`,
      typeOf(schema),
      limitOf(schema),
      schema.description ?? "",
    ]),
  );

export const resultTable = (result: z.ZodType): string =>
  table(
    ["field", "type", "meaning"],
    fieldsOf(jsonSchemaOf(result), false).map(({ name, required, schema }) => [
      `\`${name}\`${required ? "" : " (optional)"}`,
      typeOf(schema),
      schema.description ?? "",
    ]),
  );

export const settingsTable = (settings: z.ZodType): string =>
  table(
    ["key", "type", "default", "meaning"],
    fieldsOf(jsonSchemaOf(settings), false).map(({ name, schema }) => [
      `\`${name}\``,
      [typeOf(schema), limitOf(schema)].filter(Boolean).join("; "),
      name === "deny_read" ? "[secret files](secrets.md)" : `\`${JSON.stringify(schema.default)}\``,
      schema.description,
    ]),
  );
