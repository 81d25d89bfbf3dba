import { join } from "node:path";
import { ClonstError, type Failure } from "../../api/error.ts";
import { userMust } from "../../api/hints.ts";
import { expandTilde, makePrivateFolder } from "../../store/home.ts";
import { findProgram } from "../../system/find-program.ts";
import { shimFailure } from "../common/causes.ts";
import { howItEnded, lastWords } from "../common/cli.ts";
import { emptyResponse } from "../common/failures.ts";
import { commandEnvironment } from "../env.ts";
import { bareOutcome } from "../outcome.ts";
import type { RawOutput, ReviewerProvider, Turn, TurnOutcome } from "../provider.ts";
import { answerIn } from "./answer.ts";
import { type Exit, recordedExit, supervised } from "./supervisor.ts";

function commandFailure(
  { reviewer }: Turn,
  exit: Exit,
  answer: string,
  stderr: string,
): Failure | null {
  const title = `The reviewer ${reviewer}`;
  const said = lastWords(stderr);
  if (exit.status === 0) return answer === "" ? emptyResponse(title, said) : null;
  const crash: Failure = {
    kind: "exec_failed",
    message: `${title} ${exit.problem ?? howItEnded(exit.status)}. ${said}`.trim(),
    hint: userMust(
      `try command_reviewers.${reviewer} from config.json in a terminal, with a prompt on stdin`,
    ),
  };
  return shimFailure(reviewer, said) ?? crash;
}

function readCommand(turn: Turn, { stdout, stderr }: RawOutput): TurnOutcome {
  const exit = recordedExit(turn.folder);
  const answer = answerIn(stdout);
  const outcome = bareOutcome(turn, commandFailure(turn, exit, answer, stderr), answer);
  return { ...outcome, session: null, finished: exit.status !== null };
}

/** A program from `command_reviewers`. It reads the prompt on stdin and prints the answer. */
export function commandReviewer(
  name: string,
  [program = "", ...args]: readonly string[],
): ReviewerProvider {
  const locate = (): string | null => findProgram(expandTilde(program));
  const installHint = userMust(
    `install ${program}, or give its absolute path in command_reviewers.${name} in config.json`,
  );
  return {
    vendor: null,
    readsProject: false,
    async prepare({ folder }) {
      const file = locate();
      if (file === null) {
        const message = `The program ${program} of the reviewer ${name} was not found.`;
        throw new ClonstError("cli_not_found", message, { hint: installHint });
      }
      // A folder for each turn, so that nothing which the program left behind meets the next.
      const cwd = makePrivateFolder(join(folder, "cwd"));
      return {
        ...supervised(file, args, folder),
        cwd,
        env: { ...commandEnvironment(), PWD: cwd, NO_COLOR: "1" },
      };
    },
    read: readCommand,
    activity: (line) => (line.trim() === "" ? null : "writing its answer"),
    // No option is safe to try on an unknown program: it might take it for a prompt.
    async health() {
      const available = locate() !== null;
      return { available, version: null, logged_in: null, hint: available ? null : installHint };
    },
  };
}
