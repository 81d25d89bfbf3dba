import { Command } from "commander";
import { formatOption, notBlank, withExamples } from "../help.ts";
import type { PostOptions } from "../post/run-post.ts";

export function postCommand(): Command {
  const command = new Command("post")
    .summary("Publish a review on its pull request")
    .description(
      "Publish a review on a pull request, through your gh login: a comment on each finding's line, and one summary. Posting again adds only what is new. It never approves.",
    )
    .argument("[ID]", "the review; by default the latest of this branch or pull request", notBlank)
    .option(
      "--pr <NUMBER|URL>",
      "the pull request; by default the one that was reviewed, else this branch's",
      notBlank,
    )
    .option("--dry-run", "print what would be posted, and post nothing")
    .addOption(formatOption("text", "json"))
    .action(async (id: string | undefined, options: PostOptions) => {
      await (await import("../post/run-post.ts")).runPost(id, options);
    });
  return withExamples(command, {
    "clonst post --dry-run": "read it first",
    "clonst post": "the latest review here",
    "clonst post --pr 12": "after `clonst review --pr 12`",
  });
}
