import { Command } from "commander";
import { findHome } from "../../store/home.ts";
import { counted } from "../../text/counted.ts";
import { printable } from "../../text/printable.ts";
import type { Check } from "../doctor/diagnosis.ts";
import { EXIT } from "../exit.ts";
import { formatOption, withExamples } from "../help.ts";
import { jsonText, paint, print, widthOf } from "../output.ts";
import { startProgress } from "../progress.ts";
import { columnsOf, oneLine, padded, wrapped } from "../text.ts";

const MARKS = {
  ok: ["ok  ", "green"],
  unused: ["-   ", "dim"],
  warning: ["warn", "yellow"],
  failed: ["FAIL", "red"],
} as const;

function describeChecks(checks: readonly Check[]): string {
  const style = paint(process.stdout);
  const nameWidth = Math.max(...checks.map(({ name }) => columnsOf(oneLine(name))));
  const indent = nameWidth + 8;
  const block = (text: string): string => wrapped(printable(text), widthOf(process.stdout), indent);
  const lines = checks.flatMap(({ name, status, detail, fix }) => {
    const [mark, color] = MARKS[status];
    const line = `${style[color](mark)}  ${padded(oneLine(name), nameWidth)}  ${block(detail).slice(indent)}`;
    return fix ? [line, style.cyan(block(`Fix: ${fix}`))] : [line];
  });
  const failed = checks.filter(({ status }) => status === "failed").length;
  const outcome =
    failed > 0
      ? `${style.red(`${counted(failed, "check")} failed.`)} Fix that, then run \`clonst doctor\` again.`
      : `${style.green("Ready.")} Try \`clonst review\` in a repository with changes.`;
  return [...lines, "", outcome].join("\n");
}

/** Prints every check, and returns whether a review can run. */
export async function runDoctor(format = "text"): Promise<boolean> {
  const { runChecks } = await import("../doctor/checks.ts");
  const progress = startProgress("Checking the reviewers and their sandbox");
  const checks = await runChecks(findHome()).finally(progress.stop);
  const ready = checks.every(({ status }) => status !== "failed");
  print(format === "json" ? jsonText({ status: "ok", ready, checks }) : describeChecks(checks));
  return ready;
}

export function doctorCommand(): Command {
  const command = new Command("doctor")
    .summary("Check every prerequisite, and say how to fix what fails")
    .description(
      "Check Node, git, Clonst's folder and settings, each reviewer's program and login, and the sandbox. It starts no model and spends no quota.",
    )
    .addOption(formatOption("text", "json"))
    .action(async ({ format }: { format: string }) => {
      process.exitCode = (await runDoctor(format)) ? EXIT.success : EXIT.failed;
    });
  return withExamples(
    command,
    { "clonst doctor": "after installing, or when a review fails" },
    "Exit codes: 0 a review can run, 3 a check failed.",
  );
}
