// Reads a reviewer's final message.

import { ANSWER_LIMITS } from "../api/limits.ts";
import { defectOf } from "./defects.ts";
import { readingOf } from "./fields.ts";
import {
  type Entries,
  entriesOf,
  parseObject,
  repeatsKey,
  salvageEntries,
  withoutFence,
} from "./json-objects.ts";
import { objectSpans, scanObject } from "./json-spans.ts";
import { splitReasoning } from "./reasoning.ts";
import type { Reading } from "./schema.ts";
import { hasObjection, unreadObjection } from "./unread-objection.ts";

/** Keeps what can be read of a message that is no clean answer. */
function salvage(message: string, defect: string, entries = salvageEntries(message)): Reading {
  const reading = readingOf(entries, defect);
  // Words around the object may be the real answer, such as a refusal.
  const isOneObject = objectSpans(message)[0]?.text === withoutFence(message.trim());
  return {
    ...reading,
    critique: isOneObject && reading.critique ? reading.critique : message,
    unread_objection: unreadObjection(message, entries, reading),
  };
}

function readObject(message: string): Reading {
  const body = withoutFence(message.trim());
  if (scanObject(body, 0).depth > ANSWER_LIMITS.depth) {
    return salvage(message, "it is nested too deeply");
  }
  const object = parseObject(body);
  if (!object) {
    const defect = "it is not exactly one complete JSON object, with nothing before or after it";
    return salvage(message, defect);
  }
  const entries = entriesOf(object);
  const defect = repeatsKey(object) ? "a key occurs twice in one object" : defectOf(entries);
  return defect === null ? readingOf(entries, null) : salvage(message, defect, entries);
}

function readTooLong(message: string): Reading {
  const critique = `The answer was too long to read (${message.length} characters). It is whole in the raw output.`;
  const entries: Entries = [["critique", critique]];
  const reading = readingOf(entries, `it is longer than ${ANSWER_LIMITS.characters} characters`);
  return { ...reading, unread_objection: unreadObjection(message, entries, reading) };
}

function holdsObjectingJson(text: string): boolean {
  const objects = objectSpans(text).map((span) => span.text);
  if (objects.some((object) => /verdict\W{1,9}CHANGES_NEEDED/i.test(object))) return true;
  return hasObjection(readingOf(salvageEntries(text), null));
}

/** Where the message is not one clean answer, `defect` says why, and the rest is what could be saved. */
export function readAnswer(message: string): Reading {
  if (message.length > ANSWER_LIMITS.characters) return readTooLong(message);
  const { reasoning, answer } = splitReasoning(message);
  if (holdsObjectingJson(reasoning)) {
    return salvage(message, "the reasoning before it holds a JSON answer that objects");
  }
  // A message that ends with its reasoning has no other words to keep.
  return readObject(answer.trim() === "" ? message : answer);
}
