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
  /** Counted from 1. A line that is marked as torn is not among them. */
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

function gatherTopics(lines: readonly Line[]): Map<string, Topic> {
  const topics = new Map<string, Topic>();
  for (const [index, line] of lines.entries()) {
    if (line?.type !== "remark" && line?.type !== "description") continue;
    const key = topicKey(line.topic);
    const topic = topics.get(key) ?? {
      name: line.topic,
      description: undefined,
      remarks: [],
      lines: [],
    };
    topics.set(key, topic);
    topic.lines.push(index);
    if (line.type === "description") {
      topic.description = line.description;
    } else {
      topic.remarks.push(line);
      topic.description ||= line.description;
    }
  }
  return topics;
}

function unreadableLineNumbers(lines: readonly Line[]): number[] {
  const numbers: number[] = [];
  for (const [index, line] of lines.entries()) {
    if (line === null && lines[index + 1]?.type !== "torn") numbers.push(index + 1);
  }
  return numbers;
}

/** Only a topic with a single remark expires, and doubt keeps it. */
function hasExpired(topic: Topic, oldestKept: number, lines: readonly Line[]): boolean {
  const remark = topic.remarks[0];
  if (remark === undefined || topic.remarks.length > 1) return false;
  const isOld = Date.parse(remark.at) < oldestKept;
  if (!isOld) return false;
  const isDatedByClonst = /^\d{4}-\d\d-\d\dT/.test(remark.at);
  const hasUserNote = topic.lines.some((index) => isAnnotated(lines[index] ?? {}));
  return isDatedByClonst && !hasUserNote;
}

export function foldLines(lines: readonly Line[], retentionDays: number): Folded {
  const topics = gatherTopics(lines);
  const oldestKept = Date.now() - retentionDays * DAY_MS;
  const expiredLines = new Set<number>();
  for (const [key, topic] of topics) {
    if (topic.remarks.length === 0) topics.delete(key);
    if (hasExpired(topic, oldestKept, lines)) {
      topics.delete(key);
      for (const index of topic.lines) expiredLines.add(index);
    }
  }
  return { topics, expiredLines, unreadableLines: unreadableLineNumbers(lines) };
}
