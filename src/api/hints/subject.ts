import type { Target } from "../subject.ts";

/** How to name what is reviewed. The tool has `target` and `content`; the terminal has flags and a current folder. */
export type SubjectHint =
  | { kind: "name_subject" }
  | { kind: "split_text" }
  | { kind: "split_change" }
  | { kind: "leave_out_files" }
  | { kind: "narrow_subject" }
  | { kind: "name_fewer_folders" }
  | { kind: "name_files" }
  | { kind: "name_text_files" }
  | { kind: "names_not_patterns"; folder: string }
  | { kind: "widen_paths" }
  | { kind: "use_worktree"; folder: string }
  | { kind: "choose_committed_work" }
  | { kind: "drop_ref" }
  | { kind: "name_base" }
  | { kind: "root_must_hold_paths" }
  | { kind: "name_repository" }
  | { kind: "name_project_folder" }
  | { kind: "fix_git" }
  /** A fix was claimed and nothing changed. `scope` is null for pasted text. */
  | { kind: "include_fix"; scope: Target["scope"] | null; root: string | null }
  /** A later round named a target that leaves out a file with an open finding. */
  | { kind: "keep_target" }
  /** A later round has a newer base, which holds lines that an open finding is about. `base` is the earlier one. */
  | { kind: "keep_base"; base: string }
  /** The target is as before, but such a file is now unstaged, ignored, omitted or on another branch. */
  | { kind: "bring_files_back" };
