// GitHub's own description of its API. The test server takes and gives only what it allows.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Ajv } from "ajv";
import { repositoryRoot } from "../sandbox.ts";

// The package's own entry would load every edition, each a second time with its references resolved.
const resolve = createRequire(join(repositoryRoot, "test", "clis", "package.json")).resolve;
const file = resolve("@octokit/openapi/generated/api.github.com.json");
const description = JSON.parse(readFileSync(file, "utf8"));

const followed = (node) =>
  node?.$ref
    ? followed(
        node.$ref
          .split("/")
          .slice(1)
          .reduce((at, key) => at[key], description),
      )
    : node;

/** OpenAPI's `nullable` as JSON Schema has it. A closed schema allows no field that it does not name. */
function jsonSchemaOf(node, { closed }) {
  const { nullable, properties, items, required, type, enum: values, ...rest } = followed(node);
  const convert = (inner) => jsonSchemaOf(inner, { closed });
  const schema: any = { type, required, enum: values };
  if (items) schema.items = convert(items);
  if (properties) {
    const fields = Object.entries(properties).map(([name, field]) => [name, convert(field)]);
    schema.properties = Object.fromEntries(fields);
    if (closed) schema.additionalProperties = false;
  }
  if (rest.allOf) schema.allOf = rest.allOf.map(convert);
  if (rest.anyOf ?? rest.oneOf) schema.anyOf = (rest.anyOf ?? rest.oneOf).map(convert);
  return nullable ? { anyOf: [{ type: "null" }, schema] } : schema;
}

const ajv = new Ajv({ strict: false, validateSchema: false, code: { optimize: false } });
const validators = new Map();

function check(node, value, { closed, what }) {
  if (!validators.has(node)) validators.set(node, ajv.compile(jsonSchemaOf(node, { closed })));
  const validate = validators.get(node);
  assert.ok(validate(value), `${what}: ${ajv.errorsText(validate.errors)}`);
}

/** `route` is such as "GET /user". */
function operationOf(route) {
  const [method, path] = route.split(" ");
  const operation = description.paths[path]?.[method.toLowerCase()];
  assert.ok(operation, `GitHub has no ${route}`);
  return operation;
}

const jsonIn = (part) => followed(part)?.content?.["application/json"]?.schema;

export function checkRequest(route, query, body) {
  const { parameters = [], requestBody } = operationOf(route);
  const known = parameters.map((parameter) => followed(parameter).name);
  for (const name of query.keys()) assert.ok(known.includes(name), `${route} takes no ${name}`);
  if (requestBody) check(jsonIn(requestBody), body, { closed: true, what: `request ${route}` });
  else assert.equal(body, undefined);
}

export function checkReply(route, status, body) {
  const schema = jsonIn(operationOf(route).responses[status]);
  assert.ok(schema, `${route} never answers ${status}`);
  check(schema, body, { closed: false, what: `reply to ${route}` });
}

/** `fields`, with an empty value for each other field that the schema requires. */
function filled(node, fields) {
  const schema = followed(node);
  if (fields === null || (fields === undefined && schema.nullable)) return null;
  const variants = schema.allOf ?? schema.oneOf ?? schema.anyOf;
  if (variants && !schema.type) return filled(variants[0], fields);
  if (schema.type === "array") return (fields ?? []).map((item) => filled(schema.items, item));
  if (schema.type !== "object") {
    return fields ?? schema.enum?.[0] ?? { string: "", boolean: false }[schema.type] ?? 0;
  }
  const names = new Set([...(schema.required ?? []), ...Object.keys(fields ?? {})]);
  return Object.fromEntries(
    [...names].map((name) => {
      assert.ok(schema.properties[name], `GitHub sends no field ${name}`);
      return [name, filled(schema.properties[name], fields?.[name])];
    }),
  );
}

export const wholeReply = (route, status, fields) =>
  filled(jsonIn(operationOf(route).responses[status]), fields);
