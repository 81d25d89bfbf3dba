import { invalidInput, toClonstError } from "../api/error.ts";
import { advice } from "../api/hints.ts";
import { loadConfig } from "../settings/load.ts";
import type { Config } from "../settings/schema.ts";
import type { Home } from "../store/home.ts";
import { editRemarkFile, readRemarkFile, type RemarkFile, save, underLock } from "./file.ts";
import { foldLines, type Topic, topicKey } from "./fold.ts";
import { footer, summaryOf } from "./present.ts";
import type { TopicsResult } from "./results.ts";
import { searchTopics } from "./search.ts";
import { checkNotBlank, topicDescription, topicName } from "./validate.ts";

export interface TopicQuery {
  /** Without one, every topic. */
  query?: string | undefined;
  /** 20 by default. `Infinity` gives all. */
  limit?: number | undefined;
  offset?: number | undefined;
  /** How many of each topic's latest remarks to give: 3 by default. `Infinity` gives all. */
  remarks?: number | undefined;
}

const LATEST_REMARKS = 3;

export async function listTopics(home: Home, request: TopicQuery = {}): Promise<TopicsResult> {
  const { query, limit = 20, offset = 0, remarks = LATEST_REMARKS } = request;
  if (query !== undefined) {
    checkNotBlank("query", query, "Give a word to look for, or list the topics without a query.");
  }
  const { config, warnings } = loadConfig(home);
  const file = readRemarkFile(home);
  const folded = foldLines(file.lines, config.feedback_retention_days);
  if (folded.expiredLines.size > 0) {
    warnings.push(...(await expire(home, file, folded.expiredLines)));
  }
  const all = [...folded.topics.values()];
  const found = query === undefined ? all.sort(byCountThenLatest) : searchTopics(all, query);
  return {
    status: "ok",
    topics: found.slice(offset, offset + limit).map((topic) => detailOf(topic, config, remarks)),
    total: found.length,
    ...footer(home.feedback, folded, warnings),
  };
}

function unknownTopic(name: string, topics: readonly Topic[]): Error {
  const [nearest] = searchTopics(topics, name, { inRemarks: false });
  const remedy = nearest
    ? `Did you mean ${JSON.stringify(nearest.name)}?`
    : "A topic starts with its first remark.";
  return invalidInput(`There is no topic ${JSON.stringify(name)}.`, advice(remedy));
}

export async function describeTopic(
  home: Home,
  givenTopic: string,
  givenDescription: string,
): Promise<TopicsResult> {
  const name = topicName(givenTopic);
  const description = topicDescription(givenDescription);
  const { config, warnings } = loadConfig(home);
  return editRemarkFile(home, (file) => {
    const folded = foldLines(file.lines, config.feedback_retention_days);
    const topic = folded.topics.get(topicKey(name));
    if (!topic) throw unknownTopic(name, [...folded.topics.values()]);
    save(file, folded.expiredLines, {
      type: "description",
      at: new Date().toISOString(),
      topic: topic.name,
      description,
    });
    const topics = [detailOf({ ...topic, description }, config, LATEST_REMARKS)];
    return { status: "ok", topics, total: 1, ...footer(home.feedback, folded, warnings) };
  });
}

/**
 * Gives warnings in place of errors, since reading must work in a home that cannot be written.
 * It does not wait for a writer, who expires the topics anyway.
 */
async function expire(home: Home, file: RemarkFile, lines: ReadonlySet<number>): Promise<string[]> {
  try {
    await underLock(home, 0, () => save(file, lines));
    return [];
  } catch (error) {
    const { kind, message } = toClonstError(error);
    return kind === "busy" ? [] : [`Expired remarks are hidden but still on disk. ${message}`];
  }
}

const byCountThenLatest = (a: Topic, b: Topic): number =>
  b.remarks.length - a.remarks.length || (b.lines.at(-1) ?? 0) - (a.lines.at(-1) ?? 0);

function detailOf(topic: Topic, config: Config, latest: number): TopicsResult["topics"][number] {
  return {
    ...summaryOf(topic),
    recurring: topic.remarks.length >= config.feedback_recurring_threshold,
    remarks: topic.remarks
      .toReversed()
      .slice(0, latest)
      .map(({ at, remark }) => ({ at, remark })),
  };
}
