import { homedir } from "node:os";
import { ClonstError } from "../../api/error.ts";
import { advice, type Hint, several, userMust } from "../../api/hints.ts";
import { findProgram } from "../../system/find-program.ts";
import { runProgram } from "../../system/program.ts";
import type { Health } from "../provider.ts";
import { GLOBAL_VERSION, shimFailure } from "./causes.ts";
import { type Cli, lastWords, versionIn } from "./cli.ts";

const installAction = (cli: Cli): string => `run \`npm install -g ${cli.npmPackage}\``;

export function notInstalled(cli: Cli): ClonstError {
  const message = `${cli.title} (\`${cli.program}\`) was not found on PATH.`;
  return new ClonstError("cli_not_found", message, {
    hint: userMust(installAction(cli), { retry: true }),
  });
}

export function requireProgram(cli: Cli): void {
  if (findProgram(cli.program) === null) throw notInstalled(cli);
}

const unavailable = (hint: Hint): Health => ({
  available: false,
  version: null,
  logged_in: null,
  hint,
});

/** Leaves `logged_in` open. */
export async function installedHealth(
  cli: Cli,
  env: NodeJS.ProcessEnv,
  program = cli.program,
): Promise<Health> {
  // Reviews start the program outside the project, where a version manager may not find it.
  const run = await runProgram(program, ["--version"], { env, cwd: homedir() });
  if (run === null) return unavailable(userMust(installAction(cli)));
  if (run.exitCode === 0) {
    return { available: true, version: versionIn(run.stdout), logged_in: null, hint: null };
  }
  const said = lastWords(run.stderr || run.stdout);
  const problem = advice(`\`${cli.program} --version\` failed: ${said}`);
  const fix = shimFailure(cli.program, said) ? GLOBAL_VERSION : userMust(installAction(cli));
  return unavailable(several(problem, fix));
}
