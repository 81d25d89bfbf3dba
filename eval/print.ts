import { oneLine } from "../src/cli/text.ts";
import type { Row, Score, Share } from "./score.ts";

export function rowLine({ name, kind, outcome, rounds, consensus, seconds, failure }: Row): string {
  const end = failure
    ? oneLine(`${failure.kind}: ${failure.message} ${failure.hint ?? ""}`)
    : `${consensus ? "consensus" : "no consensus"} after round ${rounds}, ${seconds.toFixed(1)} s`;
  return `${name.padEnd(26)}${kind.padEnd(11)}${(outcome ?? "failed").padEnd(11)}${end}`;
}

const shareText = ({ count, of }: Share): string =>
  of === 0 ? "no case" : `${count} of ${of} (${Math.round((100 * count) / of)}%)`;

export function scoreText(reviewers: string[], score: Score): string {
  const { mean_rounds_to_consensus: mean, rounds, usage, seconds, ...shares } = score;
  const tokens =
    usage &&
    `${usage.fresh_input_tokens} fresh in, ${usage.cached_input_tokens} cached, ${usage.output_tokens} out`;
  const lines = [
    ["reviewers", reviewers.join(", ")],
    ...Object.entries(shares).map(([name, share]) => [name.replaceAll("_", " "), shareText(share)]),
    ["rounds to consensus", mean === null ? "no case" : `${mean.toFixed(1)} on average`],
    ["rounds in all", rounds],
    ["tokens", tokens ?? "not reported"],
    ["time", `${seconds.toFixed(1)} s`],
  ];
  return [
    ...lines.map(([name, value]) => `${String(name).padEnd(22)}${value}`),
    "",
    "The cases are model-labelled and findings are matched by keywords. --json shows the words.",
  ].join("\n");
}
