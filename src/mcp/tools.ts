import { feedback } from "./feedback.ts";
import { ping } from "./ping.ts";
import { reportSummary } from "./report-summary.ts";
import { review } from "./review.ts";
import { status } from "./status.ts";
import type { Tool } from "./tool.ts";
import { topics } from "./topics.ts";

export const TOOLS: readonly Tool[] = [review, status, reportSummary, ping, feedback, topics];
