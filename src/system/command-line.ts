import { win32 } from "node:path";
import { thisMachine } from "./find-program.ts";
import { windowsTool } from "./process-table.ts";

export interface CommandLine {
  file: string;
  args: string[];
  /** The arguments are quoted already. */
  verbatim: boolean;
}

const isBatchFile = (file: string): boolean => /\.(cmd|bat)$/i.test(file);

/** The script or program behind a package manager's `.cmd` shim. Null for any other file. */
export function shimTarget(file: string, machine = thisMachine): string | null {
  if (machine.platform !== "win32" || !isBatchFile(file)) return null;
  const relative = /"%(?:dp0%|~dp0)\\?([^"%]+\.(?:[cm]?js|exe))"\s+%\*/i.exec(
    machine.readText(file),
  )?.[1];
  const target = relative === undefined ? null : win32.join(win32.dirname(file), relative);
  return target !== null && machine.isProgram(target) ? target : null;
}

const escapeForCmd = (text: string): string => text.replaceAll(/[()[\]%!^"`<>&|;, *?]/g, "^$&");
const quote = (argument: string): string =>
  `"${argument.replaceAll(/(\\*)"/g, '$1$1\\"').replace(/\\+$/, "$&$&")}"`;

/** How to start a program that `findProgram` found. A shim is bypassed, since `cmd.exe` takes 8,191 characters at most. */
export function commandLine(
  file: string,
  args: readonly string[],
  machine = thisMachine,
): CommandLine {
  if (machine.platform !== "win32" || !isBatchFile(file)) {
    return { file, args: [...args], verbatim: false };
  }
  const target = shimTarget(file, machine);
  if (target?.toLowerCase().endsWith(".exe")) {
    return { file: target, args: [...args], verbatim: false };
  }
  if (target !== null) return { file: process.execPath, args: [target, ...args], verbatim: false };
  if (args.some((argument) => /[\r\n]/.test(argument))) {
    throw new Error(`${file} is a batch file, which cannot take an argument with a line break`);
  }
  // Twice, because the batch file's own `%*` is parsed again.
  const line = [
    escapeForCmd(file),
    ...args.map((argument) => escapeForCmd(escapeForCmd(quote(argument)))),
  ].join(" ");
  return { file: windowsTool("cmd.exe"), args: ["/d", "/s", "/c", `"${line}"`], verbatim: true };
}
