// Takes the snapshot of a round: reads the subject, redacts it and stores it.

import type { Origin, SnapshotSummary, StoredText, Target } from "../api/subject.ts";
import type { Config } from "../settings/schema.ts";
import type { Blobs } from "../store/blobs.ts";
import { decodeFile } from "../text/decode.ts";
import { sha256 } from "../text/hash.ts";
import { collect } from "./changes/collect.ts";
import { pairRenames } from "./changes/renames.ts";
import { nothingToReview } from "./empty.ts";
import { divideIntoParts } from "./parts/divide.ts";
import { summarizeParts } from "./parts/part-text.ts";
import { collectRules } from "./rules.ts";
import { fitToLimit, layoutWarnings } from "./size.ts";
import type { Snapshot, SnapshotFile } from "./snapshot.ts";
import { storeFile } from "./store-file.ts";
import { openTexts } from "./texts.ts";
import { targetWarnings } from "./warnings.ts";

interface Request {
  content: StoredText | null;
  target: Target | null;
  /** The project that the call names. It is also where a target starts from. */
  projectPath: string | null;
  /** Whether reviewers can look into the project, and so need less context. By default, where one is named. */
  isProjectOpen?: (origin: Origin | null) => boolean;
  /** Whether a subject over the size limit is reviewed in parts, and not refused. */
  split?: boolean;
  cwd: string;
  /** The review's last snapshot, which pins the root and the base. */
  previous: Snapshot | null;
  config: Config;
  blobs: Blobs;
}

export async function takeSnapshot(
  request: Request,
): Promise<{ snapshot: Snapshot; summary: SnapshotSummary; warnings: string[] }> {
  const { content, target, projectPath, cwd, previous, config, blobs } = request;
  const texts = openTexts(previous, config, blobs);
  const pinned = previous?.source ?? null;
  const reading = { recall: texts.recall, decode: decodeFile };
  const collected =
    target && (await collect({ target, projectPath, cwd, pinned, config, ...reading }));
  const changes = pairRenames(collected?.changes ?? []);
  const pasted = content ? blobs.get(content.blob) : "";
  if (changes.length === 0 && pasted.trim() === "") throw await nothingToReview(collected);
  const origin = collected?.source.origin ?? null;
  const projectIsOpen = request.isProjectOpen?.(origin) ?? projectPath !== null;
  const split = request.split ?? false;
  const { layout, inParts } = fitToLimit(
    { changes, contentBytes: Buffer.byteLength(pasted), projectIsOpen },
    { split, wasInParts: previous?.parts !== undefined },
    config,
  );

  const files: SnapshotFile[] = [];
  for (const change of changes) {
    files.push(await storeFile(change, collected?.reader.root ?? cwd, { texts, blobs }));
  }
  const snapshot: Snapshot = {
    format: 1,
    content,
    source: collected?.source ?? null,
    files,
    omitted: collected?.omitted ?? [],
    rules: await collectRules({ collected, projectPath, config }, texts),
    redacted: config.redact_secrets,
    ...layout,
  };
  if (inParts) {
    const earlier = previous?.parts ?? [];
    snapshot.parts = divideIntoParts(snapshot, { earlier, limit: config.max_subject_bytes, blobs });
  }
  const warnings = [
    ...(collected ? targetWarnings(collected, pinned) : []),
    ...layoutWarnings(layout, config),
    ...texts.warnings,
  ];
  return { snapshot, summary: summarize(snapshot, blobs), warnings: [...new Set(warnings)] };
}

/** Stored approvals are found by these hashes, so what goes into them must stay as it is. */
function summarize(snapshot: Snapshot, blobs: Blobs): SnapshotSummary {
  const { content, source, files, omitted, rules } = snapshot;
  const versions = files.map(({ path, renamed_from, before, after }) => [
    [path, renamed_from],
    [before?.mode, before?.hash],
    [after?.mode, after?.hash],
  ]);
  return {
    key: blobs.put(JSON.stringify(snapshot)),
    subject_hash: sha256(
      JSON.stringify([content?.hash, versions, omitted.map(({ file }) => file)]),
    ),
    rules_hash: sha256(JSON.stringify(rules.map(({ path, hash }) => [path, hash]))),
    origin: source?.origin ?? null,
    files: files.length,
    omitted,
    parts: summarizeParts(snapshot, blobs),
  };
}
