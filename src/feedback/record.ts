import { loadConfig } from "../settings/load.ts";
import type { Home } from "../store/home.ts";
import { editRemarkFile, save } from "./file.ts";
import { type Folded, foldLines, topicKey } from "./fold.ts";
import { footer, summaryOf } from "./present.ts";
import type { FeedbackResult, TopicSummary } from "./results.ts";
import { searchTopics } from "./search.ts";
import { checkNotBlank, topicDescription, topicName } from "./validate.ts";

export interface Remark {
  remark: string;
  topic: string;
  description?: string | undefined;
}

const MAX_SIMILAR = 5;

function similarTopics({ topics }: Folded, words: string): TopicSummary[] {
  const found = searchTopics([...topics.values()], words, { inRemarks: false });
  return found.slice(0, MAX_SIMILAR).map(summaryOf);
}

export async function recordRemark(
  home: Home,
  { remark, ...given }: Remark,
): Promise<FeedbackResult> {
  checkNotBlank("remark", remark, "Pass the user's own words.");
  const name = topicName(given.topic);
  const description = given.description?.trim() ? topicDescription(given.description) : undefined;
  const { config, warnings } = loadConfig(home);

  const before = await editRemarkFile(home, (file) => {
    const folded = foldLines(file.lines, config.feedback_retention_days);
    save(file, folded.expiredLines, {
      type: "remark",
      at: new Date().toISOString(),
      topic: name,
      remark,
      description,
    });
    return folded;
  });

  const known = before.topics.get(topicKey(name));
  const count = (known?.remarks.length ?? 0) + 1;
  const recurring = count >= config.feedback_recurring_threshold;
  const similar = known ? undefined : similarTopics(before, `${name} ${description ?? remark}`);
  return {
    status: "ok",
    topic: known?.name ?? name,
    count,
    recurring,
    ...(similar && { similar }),
    next_action: adviceAfterRemark(recurring, similar ?? []),
    ...footer(home.feedback, before, warnings),
  };
}

function adviceAfterRemark(recurring: boolean, similar: readonly TopicSummary[]): string {
  if (recurring) {
    return "Tell the user that this keeps coming up, and how often. Change nothing unless they ask. If it is about a false alarm, tell them of standing decisions: a waiver with remember holds for later reviews of that file.";
  }
  if (similar.length === 0) return "Go on with the work.";
  return "If a topic in `similar` means the same, use its name from now on.";
}
