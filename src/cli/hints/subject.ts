import type { SubjectHint } from "../../api/hints/subject.ts";
import type { Wordings } from "../../api/hints/wordings.ts";

export const SUBJECT: Wordings<SubjectHint> = {
  name_subject: () => "Pipe the text in with `-`, or name files.",
  split_text: () => "To go ahead, add --split. Or shorten the text.",
  split_change: () =>
    "To go ahead, add --split. Or leave out what needs no review, with --exclude PATTERN or by naming paths.",
  leave_out_files: () =>
    "Leave out generated files and data with --exclude PATTERN, or review one folder at a time by naming paths.",
  narrow_subject: () => "Review the work in parts, by naming paths or with shorter text.",
  name_fewer_folders: () => "Name fewer or smaller folders.",
  name_files: () => "Name the files or folders to review.",
  name_text_files: () => "Name files or folders that hold text.",
  names_not_patterns: ({ folder }) =>
    `Give names of files and folders, not patterns, starting from ${folder}.`,
  widen_paths: () => "Other files changed. Name more paths, or none.",
  use_worktree: ({ folder }) => `If the work is in ${folder}, run the command there.`,
  choose_committed_work: () =>
    "For committed work use --base REF or --commit REF; for another repository run the command there.",
  drop_ref: () => "Give the ref with --base or --commit.",
  name_base: () => "Name the branch that this work was cut from with --base.",
  root_must_hold_paths: () => "Run the command in a folder that holds every path.",
  name_repository: () =>
    "Run the command in a repository, or name the files to review, which needs no git.",
  name_project_folder: () => "Start a new review in the project's folder.",
  keep_target: () =>
    "Name no subject to review the same work again, or name one that holds those files too. For other work, leave out --continue and --thread.",
  keep_base: ({ base }) =>
    `Compare with the earlier base: name the subject with --base ${base}. Or overrule those findings with --waive.`,
  bring_files_back: () =>
    "Bring those files back: they may be unstaged, ignored, omitted or on another branch. Or undo their change. If they are to stay out as they are, overrule those findings with --waive.",
  // No flag claims a fix, so this does not arise at a terminal today.
  include_fix: () => "Put the fix in what is reviewed, then run the command again.",
  fix_git: () => "Fix what git reports, or name the files to review, which needs no git.",
};
