// Windows starts a batch file only through cmd.exe, which has its own rules for quoting.

import { win32 } from "node:path";
import { type Machine, thisMachine } from "./find-program.ts";
import { windowsTool } from "./system-tool.ts";

export interface CommandLine {
  file: string;
  args: string[];
  /** The arguments are quoted already. */
  verbatim: boolean;
}

/** A shim ends by running a file below its own folder, as in `"%dp0%\bin\codex.js" %*`. */
const SHIM_CALL = /"%(?:dp0%|~dp0)\\?([^"%]+\.(?:[cm]?js|exe))"\s+%\*/i;

const isBatchFile = (file: string, machine: Machine): boolean =>
  machine.platform === "win32" && /\.(cmd|bat)$/i.test(file);

/** The script or program behind a package manager's `.cmd` shim. Null for any other file. */
export function shimTarget(file: string, machine = thisMachine): string | null {
  if (!isBatchFile(file, machine)) return null;
  const relative = SHIM_CALL.exec(machine.readText(file))?.[1];
  if (relative === undefined) return null;
  const target = win32.join(win32.dirname(file), relative);
  return machine.isProgram(target) ? target : null;
}

const escapeForCmd = (text: string): string => text.replaceAll(/[()[\]%!^"`<>&|;, *?]/g, "^$&");

/** Backslashes are doubled where a quote follows them, the closing quote included. */
function quote(argument: string): string {
  const escaped = argument.replaceAll(/(\\*)"/g, '$1$1\\"').replace(/\\+$/, "$&$&");
  return `"${escaped}"`;
}

function throughCmd(file: string, args: readonly string[]): CommandLine {
  if (args.some((argument) => /[\r\n]/.test(argument))) {
    throw new Error(`${file} is a batch file, which cannot take an argument with a line break`);
  }
  // Twice, because the batch file's own `%*` is parsed again.
  const escaped = args.map((argument) => escapeForCmd(escapeForCmd(quote(argument))));
  const line = [escapeForCmd(file), ...escaped].join(" ");
  return { file: windowsTool("cmd.exe"), args: ["/d", "/s", "/c", `"${line}"`], verbatim: true };
}

/** How to start a program that `findProgram` found. */
export function commandLine(
  file: string,
  args: readonly string[],
  machine = thisMachine,
): CommandLine {
  if (!isBatchFile(file, machine)) return { file, args: [...args], verbatim: false };
  // A shim is bypassed, since cmd.exe takes 8,191 characters at most.
  const target = shimTarget(file, machine);
  if (target === null) return throughCmd(file, args);
  if (/\.exe$/i.test(target)) return { file: target, args: [...args], verbatim: false };
  return { file: process.execPath, args: [target, ...args], verbatim: false };
}
