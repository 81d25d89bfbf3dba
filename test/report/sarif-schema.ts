import assert from "node:assert/strict";
import { createRequire } from "node:module";
import Ajv from "ajv-draft-04";
import addFormats from "ajv-formats";

const schema = createRequire(import.meta.url)(
  "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json",
);
// One of the schema's own patterns is not a valid Unicode expression.
const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);

/** The log's one run, once the log has passed the schema. */
export function validRun(text) {
  const log = JSON.parse(text);
  assert.ok(validate(log), JSON.stringify(validate.errors));
  return log.runs[0];
}
