import { join } from "node:path";
import type { SnapshotSummary, StoredText, Target } from "../api/subject.ts";
import type { Config } from "../settings/schema.ts";
import type { Blobs } from "../store/blobs.ts";
import { sha256 } from "../text/hash.ts";
import { listSome } from "../text/list.ts";
import { collect, type Collected } from "./changes/collect.ts";
import { pairRenames } from "./changes/renames.ts";
import type { Change, Side } from "./changes/sides.ts";
import { diskMode } from "./disk.ts";
import { nothingToReview } from "./empty.ts";
import { showPath } from "./paths.ts";
import { collectRules } from "./rules.ts";
import { fittingLayout, layoutWarnings, textOf } from "./size.ts";
import type { Snapshot, SnapshotFile, Version } from "./snapshot.ts";
import { openTexts, type Texts } from "./texts.ts";

interface Request {
  content: StoredText | null;
  target: Target | null;
  projectPath: string | null;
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
  const collected =
    target && (await collect({ target, projectPath, cwd, pinned, config, recall: texts.recall }));
  const changes = pairRenames(collected?.changes ?? []);
  const pasted = content ? blobs.get(content.blob) : "";
  if (changes.length === 0 && pasted.trim() === "") throw await nothingToReview(collected);
  const layout = fittingLayout(
    { changes, contentBytes: Buffer.byteLength(pasted), projectIsOpen: projectPath !== null },
    config,
  );

  const files: SnapshotFile[] = [];
  for (const change of changes) {
    files.push(await storeFile(change, collected?.reader.root ?? cwd, texts, blobs));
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
  const warnings = [
    ...(collected ? targetWarnings(collected, previous) : []),
    ...layoutWarnings(layout, config),
    ...texts.warnings,
  ];
  return { snapshot, summary: summarize(snapshot, blobs), warnings: [...new Set(warnings)] };
}

async function storeFile(
  { path, renamedFrom, before, after }: Change,
  root: string,
  texts: Texts,
  blobs: Blobs,
): Promise<SnapshotFile> {
  async function store(side: Side | null, place: string): Promise<Version | null> {
    if (!side) return null;
    // A stand-in such as "[minified]" must never be recalled as the text of the same bytes under another name.
    if (side.unfit) {
      return {
        mode: side.mode,
        oid: null,
        hash: side.hash,
        blob: blobs.put(textOf(side)),
        unfit: true,
      };
    }
    return {
      mode: side.mode,
      oid: side.oid,
      ...(await texts.store(side.hash, textOf(side), { path, place })),
    };
  }
  return {
    path,
    renamed_from: renamedFrom,
    after: await store(after, showPath(path)),
    before: await store(before, `${showPath(renamedFrom ?? path)} before the change`),
    disk_mode: diskMode(join(root, path)),
  };
}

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
  };
}

function targetWarnings(
  { source, changes, outside, unmatched }: Collected,
  previous: Snapshot | null,
): string[] {
  const warnings: string[] = [];
  const was = previous?.source;
  const name = (branch: string | null): string =>
    branch === null ? "a detached HEAD" : `the branch ${branch}`;
  if (was?.origin.root === source.origin.root && was.origin.branch !== source.origin.branch) {
    warnings.push(
      `The last round was on ${name(was.origin.branch)}, and this one is on ${name(source.origin.branch)}.`,
    );
  }
  if (source.tip !== null && was?.tip === source.tip) {
    warnings.push(
      "The target names the same commit as before. A fix counts once it is committed and `ref` reaches it.",
    );
  }
  if (outside.length > 0) {
    warnings.push(
      `Changed outside ${source.folder}, and so not reviewed: ${listSome(outside.map(showPath))}.`,
    );
  }
  if (unmatched.length > 0) {
    const names = listSome(unmatched.map((path) => showPath(path || ".")));
    warnings.push(
      `Git shows no change in ${names}. To review an unchanged or ignored file, use the scope "files".`,
    );
  }
  if (changes.length === 0) {
    warnings.push("The target has no change that can be sent, so only the content is reviewed.");
  }
  return warnings;
}
