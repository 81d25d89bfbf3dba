// Which text files are written for people alone. Markdown is also how prompts and agents' commands
// are written, so a file counts as documentation only under a name or in a place that says so.
import { posix } from "node:path";

const MARKUP = /\.(md|markdown|rst|adoc|asciidoc)$/i;
const MARKDOWN = /\.(md|markdown)$/i;

const USUAL_NAMES = `readme license licence unlicense copying copyright notice authors contributors
  maintainers credits thanks changelog changes history news release releases notes todo contributing
  code_of_conduct security support governance roadmap faq guide install upgrade upgrading migration
  architecture design plan`.split(/\s+/);

/** Also with a suffix, as in README.fr.md or CHANGELOG-1.2.md. */
const USUAL_NAME = new RegExp(`^(${USUAL_NAMES.join("|")})([._-]|$)`, "i");
const USUAL_TEXT_FILE =
  /^(readme|licen[cs]e|copying|notice|authors|changelog|changes|notes|todo)\.txt$/i;
// In small letters, a name without an extension may be a program's.
const USUAL_BARE_NAME =
  /^(README|LICEN[CS]E(-[A-Z]+)?|COPYING|NOTICE|AUTHORS|CHANGELOG|ChangeLog|CHANGES|NOTES|TODO)$/;

const DOCUMENTATION_FOLDER =
  /^(docs?|documentation|manual|guides?|wiki|blog|_posts|adrs?|rfcs?|notes|changelogs?|\.changeset)$/i;
const AGENT_FOLDER = /^(agents?|subagents|skills?|prompts?|instructions)$/i;
const AGENT_NAME =
  /^(agents?|claude|gemini|qwen|replit|clonst|skill|system|maskfile)\.|(^|[._-])(prompts?|instructions|agent|chatmode)\./i;

const SENTENCE = /^\p{L}+,? \p{L}+,? \p{L}+/mu;
const READ_BY_PROGRAMS = /requirements|constraints|cmakelists|(^|\/)(robots|llms[^/]*)\.txt$/i;

const CODE_SAMPLE = /^[ \t]*(```|~~~)[^]*?^[ \t]*\1|`[^`\n]*`/gm;
const FRONT_MATTER = /^---\n[^]*?\n---/;
const KEY_FOR_A_PROGRAM =
  /^(allowed-tools|tools|argument-hint|applyTo|globs|alwaysApply|jupytext|kernelspec):/m;

const foldersOf = (path: string): string[] => path.split("/").slice(0, -1);

const isInDocumentationFolder = (path: string): boolean =>
  foldersOf(path).some((folder) => DOCUMENTATION_FOLDER.test(folder));

/** Tools keep what they obey in hidden folders, such as `.claude` or `.cursor`. */
const isToolFolder = (folder: string): boolean =>
  folder.startsWith(".") && folder !== ".github" && folder !== ".changeset";

function mayInstructAnAgent(path: string): boolean {
  if (AGENT_NAME.test(posix.basename(path))) return true;
  if (/(^|\/)\.github\/workflows\//.test(path)) return true;
  if (/^commands\//i.test(path)) return true;
  return foldersOf(path).some((folder) => isToolFolder(folder) || AGENT_FOLDER.test(folder));
}

export function isNamedAsDocument(path: string): boolean {
  const name = posix.basename(path);
  if (mayInstructAnAgent(path)) return false;
  if (USUAL_TEXT_FILE.test(name) || USUAL_BARE_NAME.test(name)) return true;
  if (!MARKUP.test(name)) return false;
  if (!MARKDOWN.test(name) || isInDocumentationFolder(path)) return true;
  if (/^\.github\/(issue|pull_request)_template/i.test(path)) return true;

  const startsInCapitals = /^[A-Z]{2}/.test(name);
  if (USUAL_NAME.test(name) && (startsInCapitals || /^(readme|changelog)/i.test(name))) return true;
  // Each new agent takes a name in capitals at the top level, as AGENTS.md did.
  return path === name && !startsInCapitals;
}

/** Beside the manual, a `.txt` file may still be a list of packages, so its text must be prose. */
export function isProseInDocumentation(path: string, text: string): boolean {
  if (!/\.txt$/i.test(path) || !isInDocumentationFolder(path)) return false;
  if (READ_BY_PROGRAMS.test(path) || mayInstructAnAgent(path)) return false;
  return SENTENCE.test(text);
}

/** Whether a document has a script of its own, or settings for a program that runs it. */
export function isRunnableDocument(text: string): boolean {
  const frontMatter = FRONT_MATTER.exec(text)?.[0] ?? "";
  if (KEY_FOR_A_PROGRAM.test(frontMatter)) return true;
  return /<script\b/i.test(text) && /^ {0,3}(\S.*)?<script\b/im.test(text.replace(CODE_SAMPLE, ""));
}
