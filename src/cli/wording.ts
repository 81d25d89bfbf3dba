// Errors are worded for a model that calls tools on a user's behalf. At a terminal the user reads them, and has flags.
type Rewrites = [RegExp, string][];

const SCOPES: Rewrites = [
  [/The scope "uncommitted" finds nothing to review/g, "There is no uncommitted change to review"],
  [/The scope "staged" finds nothing to review/g, "There is no staged change to review"],
  [/The scope "\w+" finds nothing to review/g, "There is nothing to review"],
  [/The scope "files" takes/g, "Give"],
  [/use the scope "files"(?: with `paths`)?/g, "name the files to review"],
  [/the scope "branch" or "commit"/g, "--base REF or --commit REF"],
  [/the scope "(commit|uncommitted|staged)"/g, "--$1"],
];

const PLACES: Rewrites = [
  [/Set `target\.root` to the repository/g, "Run the command in a repository"],
  [
    /Set `target\.root` to a folder that holds every path, or run the command there/g,
    "Run the command in a folder that holds every path",
  ],
  [
    /Set `target\.root` to the project's folder, and name files in `target\.paths`/g,
    "Start a new review in the project's folder",
  ],
  [/set `target\.root`(?: to that folder)?/g, "run the command there"],
  [/Widen `target\.paths` or `target\.root`/g, "Name more paths, or none"],
  [/ in `target\.paths`/g, ""],
  [/with `?target\.paths`?/g, "by naming paths"],
  [/in `target\.ref` \(`--base` on the command line\)/g, "with --base"],
  [
    /Pass the absolute path of the project's folder, or project_path: ""/g,
    "Pass --read-project in the project's folder, or --no-read-project",
  ],
  [/with a narrower project_path, or /g, ""],
  [/project_path: ""/g, "--no-read-project"],
];

const ARGUMENTS: Rewrites = [
  [/`content`/g, "The text on stdin"],
  [/`(context|language|plan)(?:\[\d+\])?`/g, "--$1"],
  [/`reviewers(?:\[\d+\])?`/g, "--reviewer"],
  [/`changes_made`/g, "--note"],
  [/`responses[^`]*`/g, "--reject"],
  [/`decisions[^`]*`/g, "--decide, --waive or --fix"],
  [/`query`/g, "The search"],
  [/The target names the same commit/g, "--commit names the same commit"],
  [/The target has no change that can be sent/g, "No changed file can be sent"],
  [/\b(the|shorter) content\b/g, "$1 text"],
  [/`target\.ref`/g, "The ref"],
  [/`ref` reaches/g, "--commit reaches"],
  [/`target\.paths[^`]*`/g, "The paths"],
  [/`project_path`/g, "The project"],
  [/`thread_id`/g, "--thread"],
  [/plan: ""/g, '--plan ""'],
  [/\b([Tt]he) call (brings|names|ran)\b/g, "$1 command $2"],
  [/, so this call was not reviewed/g, ""],
  [/This call was not recorded/g, "This command was not recorded"],
  [/the user's decision/g, "your decision"],
];

const CALLS: Rewrites = [
  [
    /Pass `target`, such as .*|Pass the plan or code in `content`.*/g,
    "Pipe the text in with `-`, or name files.",
  ],
  [/clonst_status with no arguments/g, "`clonst list`"],
  [/Use the report_id or thread_id of a result\. /g, ""],
  [/, or pass thread_id alone, to try this round again/g, ""],
  [/Check thread_id: /g, "Check the id: "],
  [/ this call once\./g, " this call."],
  [/Call clonst_review with this thread_id alone/g, "Go on with --continue"],
  [
    /Go on without (?:the|this) review, and tell the user so\. .*/g,
    "Go on once the quota is back.",
  ],
  [/without thread_id/g, "without --thread or --continue"],
  [/\b(the|the whole) thread_id\b/g, "$1 id"],
  [/\b([Rr])epeat (?:this|the) call/g, "$1un the command again"],
  [/show the user this message and have them /g, ""],
  [/have the user /g, ""],
  [/\bThe user can\b/g, "You can"],
  [/\bthe user can\b/g, "you can"],
  [/\b[Tt]he user (?:must|should) /g, ""],
  [/\btheirs\b/g, "yours"],
  [/\btheir (account|Codex)\b/g, "your $1"],
];

const rewrite = (text: string, rewrites: Rewrites): string =>
  rewrites.reduce((result, [pattern, replacement]) => result.replace(pattern, replacement), text);

/** For a message, which may quote paths and other people's words. */
export const withFlags = (message: string): string =>
  rewrite(message, [...SCOPES, ...PLACES, ...ARGUMENTS]);

/** For a hint or a warning. */
export function forTerminal(text: string): string {
  // The rest of such a warning is the reviewer's own words.
  if (/^\S+ was blocked: /.test(text)) return text;
  const addressed = text.replace(/\bThe user (?:must|should) (\w)/g, (_, letter: string) =>
    letter.toUpperCase(),
  );
  return withFlags(rewrite(addressed, CALLS));
}
