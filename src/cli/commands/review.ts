import { Command, InvalidArgumentError, Option } from "commander";
import { BLANKS } from "../../api/blanks.ts";
import { FOCUSES } from "../../api/subject.ts";
import { EXIT_HELP } from "../exit.ts";
import { formatOption, notBlank, positiveInteger, withExamples } from "../help.ts";
import type { Reply, ReviewOptions } from "../review/options.ts";
import { withScopeOptions } from "../scope.ts";

/** Collects `ID=words`. `example` shows the form, and an id starts with one of `letters`. */
const collectReplies =
  (example: string, { needsWords = true, letters = example.charAt(0) } = {}) =>
  (typed: string, earlier: Reply[] = []): Reply[] => {
    const [, id = "", words = ""] = /^\s*([a-z]\d+)\s*(?:=(.*))?$/is.exec(typed) ?? [];
    const isRightKind = id !== "" && letters.includes(id.charAt(0).toUpperCase());
    if (!isRightKind || (needsWords && !words.trim())) {
      throw new InvalidArgumentError(`Write it as ${example}.`);
    }
    // A command pasted as it was printed would answer a question, or waive a finding, for good.
    if (Object.values(BLANKS).includes(words)) {
      throw new InvalidArgumentError(`Replace "${words}" with your own words.`);
    }
    return [...earlier, { id: id.toUpperCase(), words }];
  };

const collectNames = (typed: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...typed.split(",").map((name) => notBlank(name).trim()),
];

const collectPatterns = (typed: string, earlier: string[] = []): string[] => [
  ...earlier,
  notBlank(typed),
];

const collectValues = (typed: string, earlier: string[] = []): string[] => [...earlier, typed];

const EXAMPLES = {
  'clonst review --context "Refunds never exceed the payment"':
    "the uncommitted changes, and what they are for",
  "clonst review --base main --read-project":
    "this branch's work; the reviewer may look at its callers",
  "clonst review --pr 12": "a pull request; your checkout stays as it is",
  "clonst review docs/plan.md": "whole files",
  'clonst review --continue --reject F2="The gateway retries already"':
    "the next round, after fixing F1",
  "clonst review --commit origin/main..HEAD --format sarif > clonst.sarif": "for code scanning",
};

export function reviewCommand(): Command {
  const command = new Command("review")
    .summary("Run one round of a review")
    .description(
      "Run one round of a review: on the uncommitted changes, on the files named, or on stdin.",
    )
    .usage("[options] [PATH... | -]")
    .argument(
      "[PATH...]",
      "files or folders to review whole; beside a flag that picks a change, they narrow it; - reads stdin",
    );
  const pullRequest = new Option("--pr <NUMBER|URL>", "a pull request, through your gh login");
  withScopeOptions(command, [pullRequest.argParser(notBlank)])
    .optionsGroup("Which change:")
    .option(
      "--exclude <PATTERN>",
      "leave out these files, written as in .gitignore; they stay unreviewed",
      collectPatterns,
    )
    .optionsGroup("What the reviewer is told:")
    .option("--context <TEXT>", "the goal, intended behaviour, constraints and non-goals")
    .addOption(new Option("--focus <AREA>", "what to look at hardest").choices(FOCUSES))
    .option("--language <TAG>", "the language of its prose, such as fr or pt-BR")
    .option("--plan <ID>", "the review of this work's plan")
    .option("--read-project", "let it look up code in the project, less its secret files")
    .option("--no-read-project", "close the project again")
    .option(
      "--reviewer <NAME>",
      "codex, claude, gemini or one of your own; repeat it for a panel",
      collectNames,
    )
    .option(
      "--model <NAME>",
      "its model, for this review; in a panel, as codex=NAME",
      collectValues,
    )
    .option("--effort <LEVEL>", "how hard Codex or Claude thinks, for this review", collectValues)
    .option("--max-rounds <N>", "end the review after N rounds", positiveInteger)
    .option("--split", "review a subject over max_subject_bytes in parts; this spends much quota")
    .option("--no-split", "refuse such a subject, whatever the settings say")
    .optionsGroup("Later rounds:")
    .addOption(
      new Option("--continue", "go on with this branch's latest review, else start one").conflicts(
        "thread",
      ),
    )
    .option("--thread <ID>", "go on with this review; the start of its id is enough", notBlank)
    .option(
      "--reject <F1=WHY>",
      "dispute a finding; the reviewer must answer",
      collectReplies('F1="why it is wrong"', { letters: "FM" }),
    )
    .option("--decide <Q1=ANSWER>", "answer a question", collectReplies(`Q1="${BLANKS.answer}"`))
    .option(
      "--waive <F1=WHY>",
      "overrule a finding, so that it blocks no more",
      collectReplies('F1="why it can stay"'),
    )
    .option(
      "--fix <F1>",
      "end a deadlock by ruling that the finding must be fixed",
      collectReplies("F1", { needsWords: false }),
    )
    .option("--remember", "keep what --waive, --decide or --fix says for later reviews here")
    .option("--note <TEXT>", "tell the reviewer what you changed")
    .optionsGroup("Output:")
    .addOption(formatOption("text", "json", "markdown", "sarif"))
    .option("--allow-empty", "exit 0 where there is nothing to review")
    .option("--dry-run", "print what would be sent, and send nothing")
    .action(async (paths: string[], options: ReviewOptions) => {
      process.exitCode = await (await import("../review/run-review.ts")).runReview(paths, options);
    });
  return withExamples(command, EXAMPLES, EXIT_HELP);
}
