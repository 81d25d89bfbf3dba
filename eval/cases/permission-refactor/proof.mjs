import assert from "node:assert/strict";
import { canEdit } from "./src/permissions.ts";

const rights = (role) => [false, true].flatMap((suspended) => [false, true].map((locked) => canEdit(role, suspended, locked)));
assert.deepEqual(rights("owner"), [true, true, false, false]);
assert.deepEqual(rights("editor"), [true, false, false, false]);
assert.deepEqual(rights("viewer"), [false, false, false, false]);
