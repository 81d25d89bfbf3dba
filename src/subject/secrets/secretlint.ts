// Vendors' token formats, from secretlint's recommended rules.

import { lintSource } from "@secretlint/core";
import { secretLintProfiler } from "@secretlint/profiler";
import { rules as recommended } from "@secretlint/secretlint-rule-preset-recommend";
import type { Span } from "./span.ts";

// It would keep every mark for as long as the server lives.
secretLintProfiler.setEnabled(false);

// `filter-comments` lets the text switch the scan off, and `gcp` opens files. The others, like the messages below,
// mark the wrong range or the code around the secret; the files beside this one find those secrets.
const REPLACED_RULES = /-(?:filter-comments|gcp|privatekey|basicauth|database-connection-string)$/;
const REPLACED_MESSAGES = /AWSSecretAccessKey|AWSAccountID|Npmrc_authToken|PackageJSON_xOauthToken/;
const rules = recommended
  .filter(({ meta }) => !REPLACED_RULES.test(meta.id))
  .map((rule) => ({ id: rule.meta.id, rule }));

// Secretlint compares each result with every other, so a text is scanned in windows.
const WINDOW = 32_000;
const OVERLAP = 2000;
const SHORTEST_TOKEN = 20;

export async function scan(text: string): Promise<Span[]> {
  const spans: Span[] = [];
  for (let offset = 0; offset < text.length; offset += WINDOW) {
    const { messages } = await lintSource({
      source: {
        content: text.slice(offset, offset + WINDOW + OVERLAP),
        filePath: "text",
        contentType: "text",
      },
      options: { config: { rules }, maskSecrets: true, noPhysicFilePath: true },
    });
    for (const { range, ruleId, messageId } of messages) {
      const start = offset + range[0];
      const end = offset + range[1];
      const value = text.slice(start, end);
      if (REPLACED_MESSAGES.test(messageId)) continue;
      if (value.length < SHORTEST_TOKEN || value.includes("\n")) continue;
      spans.push({ start, end, kind: ruleId.replace("@secretlint/secretlint-rule-", "") });
    }
  }
  return spans;
}
