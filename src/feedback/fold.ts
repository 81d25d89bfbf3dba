import { isAnnotated, type Line } from "./lines.ts";

export interface Topic {
  /** As first spelt. */
  name: string;
  description: string | undefined;
  /** Oldest first. */
  remarks: { at: string; remark: string }[];
  /** Indexes of the file's lines that belong to it. */
  lines: number[];
}

export interface Folded {
  /** By `topicKey`, without those that have expired. */
  topics: Map<string, Topic>;
  expiredLines: Set<number>;
  /** Counted from 1. A line that is marked as torn needs no mending and is not among them. */
  unreadableLines: number[];
}

const DAY_MS = 86_400_000;

/** `Too picky`, `too-picky` and `too_picky` are one topic. */
export const topicKey = (name: string): string =>
  name
    .normalize("NFKC")
    .toLowerCase()
    .replaceAll(/[\s_-]+/g, " ")
    .trim();

export function foldLines(lines: readonly Line[], retentionDays: number): Folded {
  const topics = new Map<string, Topic>();
  const unreadableLines: number[] = [];
  for (const [index, line] of lines.entries()) {
    if (line === null) {
      if (lines[index + 1]?.type !== "torn") unreadableLines.push(index + 1);
    } else if (line.type === "remark" || line.type === "description") {
      const key = topicKey(line.topic);
      const topic = topics.get(key) ?? {
        name: line.topic,
        description: undefined,
        remarks: [],
        lines: [],
      };
      topics.set(key, topic);
      topic.lines.push(index);
      if (line.type === "description") topic.description = line.description;
      else {
        topic.remarks.push(line);
        topic.description ||= line.description;
      }
    }
  }

  const oldest = Date.now() - retentionDays * DAY_MS;
  const expiredLines = new Set<number>();
  for (const [key, topic] of topics) {
    if (topic.remarks.length === 0) topics.delete(key);
    else if (hasExpired(topic, oldest, lines)) {
      topics.delete(key);
      for (const index of topic.lines) expiredLines.add(index);
    }
  }
  return { topics, expiredLines, unreadableLines };
}

// Doubt keeps a remark: a date that Clonst did not write, or a note added to one of the topic's lines.
function hasExpired(
  { remarks, lines: indexes }: Topic,
  oldest: number,
  lines: readonly Line[],
): boolean {
  const at = remarks.length === 1 ? remarks[0]?.at : undefined;
  if (at === undefined || !(Date.parse(at) < oldest) || !/^\d{4}-\d\d-\d\dT/.test(at)) return false;
  return indexes.every((index) => !isAnnotated(lines[index] ?? {}));
}
