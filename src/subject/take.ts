// Takes the snapshot of a round: reads the subject, redacts it and stores it.

import type { Omission, Origin, SnapshotSummary, StoredText, Target } from "../api/subject.ts";
import { refusalOf } from "../settings/resolve.ts";
import type { Config } from "../settings/schema.ts";
import type { Blobs } from "../store/blobs.ts";
import { decodeFile } from "../text/decode.ts";
import { condensedChanges } from "./bulk/condense.ts";
import { makeRoom } from "./bulk/make-room.ts";
import { collect, type Collected } from "./changes/collect.ts";
import type { FetchedPull } from "./changes/list-pull.ts";
import type { Change } from "./changes/sides.ts";
import { nothingToReview } from "./empty.ts";
import { rulesHash, subjectHash } from "./hashes.ts";
import { divideIntoParts } from "./parts/divide.ts";
import { summarizeParts } from "./parts/part-text.ts";
import { collectRules } from "./rules.ts";
import type { Project } from "./shared-settings/read.ts";
import { fitToLimit, layoutWarnings } from "./size.ts";
import type { Snapshot, SnapshotFile } from "./snapshot.ts";
import { storeFile } from "./store-file.ts";
import { openTexts } from "./texts.ts";
import { targetWarnings } from "./warnings.ts";

interface Request {
  content: StoredText | null;
  target: Target | null;
  /** Set for the scope `pr`. */
  pull?: FetchedPull | null;
  /** The project that the call names. It is also where a target starts from. */
  projectPath: string | null;
  /** Whether reviewers can look into the project, and so need less context. By default, where one is named. */
  isProjectOpen?: (origin: Origin | null) => boolean;
  /** Whether a subject over the size limit is reviewed in parts, and not refused. */
  split?: boolean;
  /** Joins each file that was moved after its approval with the path that it has left. */
  joinMoves?: (collected: Collected) => Promise<Change[]>;
  cwd: string;
  /** Asked where nothing is left but omitted files. It throws if that must not pass for empty. */
  checkOmissions?: (omitted: readonly Omission[]) => void;
  /** The review's last snapshot, which pins the root and the base. */
  previous: Snapshot | null;
  config: Config;
  blobs: Blobs;
}

export interface Taken {
  snapshot: Snapshot;
  summary: SnapshotSummary;
  /** The target's repository. Null where there is no target, or it lies outside git. */
  project: Project | null;
  warnings: string[];
}

export async function takeSnapshot(request: Request): Promise<Taken> {
  const { content, target, pull, projectPath, cwd, previous, config, blobs } = request;
  const texts = openTexts(previous, config, blobs);
  const pinned = previous?.source ?? null;
  const shownBefore = new Set(
    previous?.files.flatMap(({ path, renamed_from }) => [path, renamed_from ?? path]),
  );
  const reading = { recall: texts.recall, decode: decodeFile, shownBefore };
  const collected =
    target && (await collect({ target, pull, projectPath, cwd, pinned, config, ...reading }));
  const project = collected?.project ?? null;
  const refusal = project && refusalOf(project.shared);
  if (refusal) throw refusal;
  if (collected && request.joinMoves) collected.changes = await request.joinMoves(collected);
  const changes = collected ? await condensedChanges(collected) : [];
  const pasted = content ? blobs.get(content.blob) : "";
  if (changes.length === 0 && pasted.trim() === "") {
    request.checkOmissions?.(collected?.omitted ?? []);
    throw await nothingToReview(collected);
  }
  const origin = collected?.source.origin ?? null;
  const projectIsOpen = request.isProjectOpen?.(origin) ?? projectPath !== null;
  const split = request.split ?? false;
  const subject = { changes, contentBytes: Buffer.byteLength(pasted), projectIsOpen };
  const room = makeRoom(subject, { limit: config.max_subject_bytes, split });
  const { layout, inParts } = fitToLimit(
    { ...subject, changes: room.changes },
    { split, wasInParts: previous?.parts !== undefined },
    config,
  );

  const files: SnapshotFile[] = [];
  for (const change of room.changes) {
    files.push(await storeFile(change, collected?.reader.root ?? cwd, { texts, blobs }));
  }
  const shown = new Set(files.map(({ path }) => path));
  const snapshot: Snapshot = {
    format: 1,
    content,
    source: collected?.source ?? null,
    files,
    omitted: collected?.omitted.filter(({ file }) => !shown.has(file)) ?? [],
    rules: await collectRules({ collected, projectPath, config }, texts),
    redacted: config.redact_secrets,
    ...layout,
  };
  if (inParts) {
    const earlier = previous?.parts ?? [];
    snapshot.parts = divideIntoParts(snapshot, { earlier, limit: config.max_subject_bytes, blobs });
  }
  const warnings = [
    ...(collected ? targetWarnings({ ...collected, changes }, pinned) : []),
    ...room.warnings,
    ...layoutWarnings(layout, config),
    ...texts.warnings,
  ];
  return {
    snapshot,
    summary: summarize(snapshot, collected?.masked ?? [], blobs),
    project,
    warnings: [...new Set(warnings)],
  };
}

function summarize(snapshot: Snapshot, masked: string[], blobs: Blobs): SnapshotSummary {
  const { source, files, omitted } = snapshot;
  return {
    key: blobs.put(JSON.stringify(snapshot)),
    subject_hash: subjectHash(snapshot),
    rules_hash: rulesHash(snapshot),
    origin: source?.origin ?? null,
    files: files.length,
    omitted,
    masked: masked.length > 0 ? masked : undefined,
    parts: summarizeParts(snapshot, blobs),
  };
}
