import type { Home } from "./home.ts";
import { entriesOf } from "./lock.ts";

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

export const isThreadId = (text: string): boolean => UUID.test(text);

export const storedThreadIds = (home: Home): string[] =>
  entriesOf(home.logs)
    .filter((name) => name.endsWith(".jsonl"))
    .map((name) => name.slice(0, -".jsonl".length))
    .filter(isThreadId);
