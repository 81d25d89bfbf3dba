// Takes arguments as callers really send them, and explains those that cannot be taken.

import type * as z from "zod";
import { isRecord, parseJson } from "../text/json.ts";
import { nearest } from "../text/nearest.ts";
import { ClonstError, invalidInput } from "./error.ts";
import { advice } from "./hints.ts";
import { argumentTerm, type Phrase, phrase } from "./phrase.ts";

type Schema = z.core.$ZodType;
const MAX_PROBLEMS = 5;
const BOOLEANS = new Map([
  ["true", true],
  ["false", false],
]);

function definitionOf(schema: Schema): z.core.$ZodTypes["_zod"]["def"] {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  return def.type === "optional" || def.type === "default" ? definitionOf(def.innerType) : def;
}

/** Some clients send a list or an object as its JSON text. */
function unpacked(value: unknown): unknown {
  if (typeof value !== "string" || !/^\s*[[{]/.test(value)) return value;
  return parseJson(value) ?? value;
}

/** Follows the schema and not the value, so nesting in the value costs nothing. */
function normalised(schema: Schema, value: unknown, path: string): unknown {
  const def = definitionOf(schema);
  if (def.type === "array") {
    const list = unpacked(value);
    return (Array.isArray(list) ? list : [list]).map((item, index) =>
      normalised(def.element, item, `${path}[${index}]`),
    );
  }
  if (def.type === "object") {
    const object = unpacked(value);
    if (!isRecord(object)) return object;
    const given = Object.entries(object).filter(([, item]) => item !== null && item !== undefined);
    return Object.fromEntries(
      given.map(([key, item]) => {
        const field = Object.hasOwn(def.shape, key) ? def.shape[key] : undefined;
        const prefix = path ? `${path}.` : "";
        if (!field) throw unknownArgument(prefix, key, Object.keys(def.shape));
        return [key, normalised(field, item, prefix + key)];
      }),
    );
  }
  if (typeof value !== "string") return value;
  if (def.type === "number") return /^\s*-?\d+(\.\d+)?\s*$/.test(value) ? Number(value) : value;
  if (def.type === "boolean") return BOOLEANS.get(value) ?? value;
  return def.type === "enum" ? value.trim().toLowerCase() : value.toWellFormed();
}

function unknownArgument(prefix: string, key: string, known: readonly string[]): ClonstError {
  const meant = nearest(key, known);
  return invalidInput(
    `Unknown argument \`${prefix}${key.slice(0, 80)}\`.${meant ? ` Did you mean \`${prefix}${meant}\`?` : ""}`,
    advice(meant ? `Use one of: ${known.join(", ")}.` : "This tool takes no arguments."),
  );
}

function explain(issue: z.core.$ZodIssue): Phrase {
  const place = issue.path
    .map((part) => (typeof part === "number" ? `[${part}]` : `.${String(part)}`))
    .join("");
  const name = argumentTerm(place.slice(1) || "arguments");
  if (issue.code === "invalid_value") {
    return phrase`${name} must be one of: ${issue.values.map(String).join(", ")}.`;
  }
  if (issue.code === "invalid_type" && issue.message.endsWith("undefined")) {
    return phrase`${name} is required.`;
  }
  return phrase`${name}: ${issue.message.replace(/^Invalid input: /, "").replace(/\.$/, "")}.`;
}

/** `null` means absent, `"3"` means 3, and one item means a list of it. */
export function parseArguments<Input extends z.ZodType>(
  schema: Input,
  given: unknown,
): z.output<Input> {
  const parsed = schema.safeParse(normalised(schema, given ?? {}, ""));
  if (parsed.success) return parsed.data;
  const { issues } = parsed.error;
  const message = issues
    .slice(0, MAX_PROBLEMS)
    .map(explain)
    .reduce((earlier, problem) => phrase`${earlier} ${problem}`);
  if (issues.some(({ code, path }) => code === "too_big" && path[0] === "content")) {
    throw new ClonstError("too_large", message, {
      hint: advice("Split the work, and review each part on its own."),
    });
  }
  throw invalidInput(message, { kind: "correct_input" });
}
