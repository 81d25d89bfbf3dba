import type { SubjectHint } from "../../api/hints/subject.ts";
import type { Wordings } from "../../api/hints/wordings.ts";

function includeFix({ scope, root }: Extract<SubjectHint, { kind: "include_fix" }>): string {
  if (scope === null) return "Pass the whole revised text as `content`";
  if (scope === "staged") return "The fix is probably not staged: run `git add`";
  if (scope === "pr") return "The fix is probably not in the pull request: it must be pushed";
  if (scope === "commit") {
    return "The fix is probably not in that commit: commit it, or name the new commit in `target.ref`";
  }
  return `The fix may be unsaved, in another worktree than ${root}, outside \`paths\`, or in an omitted file. Put it in the target`;
}

export const SUBJECT: Wordings<SubjectHint> = {
  name_subject: () =>
    'Pass `target`, such as {"scope": "uncommitted"}, or the text as `content`; or `thread_id` to continue a review.',
  split_text: () =>
    "Tell the user what it would cost. If they agree, repeat this call with split: true. Or shorten the content.",
  split_change: () =>
    "Tell the user what it would cost. If they agree, repeat this call with split: true. Or leave out what needs no review, with `target.exclude` or `target.paths`.",
  leave_out_files: () =>
    "Leave out generated files and data with `target.exclude`, or review one folder at a time with `target.paths`.",
  narrow_subject: () => "Review the work in parts, with target.paths or shorter content.",
  name_fewer_folders: () => "Name fewer or smaller folders in `target.paths`.",
  name_files: () => 'Name the files or folders, such as `paths: ["src/pay.ts"]`.',
  name_text_files: () => "Name files or folders that hold text in `target.paths`.",
  names_not_patterns: ({ folder }) =>
    `The scope "files" takes names of files and folders, not patterns, starting from ${folder}.`,
  widen_paths: () => "Other files changed. Widen `target.paths` or `target.root`.",
  use_worktree: ({ folder }) => `If the work is in ${folder}, set \`target.root\` to that folder.`,
  choose_committed_work: () =>
    'For committed work use the scope "branch" or "commit"; for another repository set `target.root`.',
  drop_ref: () => 'Drop `ref`, or use the scope "branch" or "commit".',
  name_base: () => "Name the branch that this work was cut from in `target.ref`.",
  root_must_hold_paths: () => "Set `target.root` to a folder that holds every path.",
  name_repository: () =>
    'Set `target.root` to the repository, or use the scope "files" with `paths`, which needs no git.',
  name_project_folder: () =>
    "Set `target.root` to the project's folder, and name files in `target.paths`.",
  keep_target: () =>
    "Leave `target` out to review the same work again, or name one that holds those files too. For other work, start a new review without thread_id.",
  keep_base: ({ base }) =>
    `Compare with the earlier base: pass \`target\` with the scope "branch" and the ref "${base}". Or ask the user to waive those findings.`,
  bring_files_back: () =>
    "Bring those files back: they may be unstaged, ignored, omitted or on another branch. Or undo their change. If they are to stay out as they are, ask the user to waive those findings.",
  include_fix: (hint) => `${includeFix(hint)}, then repeat this call.`,
  fix_git: () => 'Fix what git reports, or use the scope "files", which needs no git.',
};
