import type { Tool } from "./tool.ts";
import { feedback } from "./tools/feedback.ts";
import { ping } from "./tools/ping.ts";
import { reportSummary } from "./tools/report-summary.ts";
import { review } from "./tools/review.ts";
import { status } from "./tools/status.ts";
import { topics } from "./tools/topics.ts";

export const TOOLS: readonly Tool[] = [review, status, reportSummary, ping, feedback, topics];
