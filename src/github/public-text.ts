// Takes out of a text what must not leave this machine: secrets, and local paths.

import { existsSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join, parse } from "node:path";
import type { Review } from "../ledger/state.ts";
import type { MakePublic } from "../report/comment/digest.ts";
import type { Home } from "../store/home.ts";
import { PLAIN_MARKER } from "../subject/secrets/marker.ts";
import { redact } from "../subject/secrets/redact.ts";

const LOCAL_PATH = "(local path)";
const SECRET_VARIABLE = /TOKEN|SECRET|PASSWORD|CREDENTIAL|_KEY$/i;
const SHORTEST_SECRET = 12;
/** A path ends at a space or a quote. Its last character is no punctuation. */
const REST_OF_PATH = String.raw`(?:[^\s"'\x60<>|]*[^\s"'\x60<>|.,;:!?)\]])?`;
/** A path starts a word, or follows a short flag such as `-I`, an escape such as `\n`, or three dots. */
const PATH_START = String.raw`(?:(?<![\w.~/\\-])|(?<=(?<![\w/-])-[A-Za-z]|\\[nrt]|\.{3})(?=/))`;
/** Both names are needed, since `\\d+` in a quoted pattern starts in the same way. */
const NETWORK_SHARE = String.raw`\\{2,}\w[\w.$-]+\\+[\w$]{2}`;
const ABSOLUTE_PATH = new RegExp(
  String.raw`${PATH_START}(?:file://|~[\\/]|[a-z]:(?!\\/)[\\/]|${NETWORK_SHARE}|/(?=[\w.]))${REST_OF_PATH}`,
  "gi",
);
/** The same on every machine, so naming them reveals nothing. */
const SYSTEM_PATH = /^\/(?:etc|usr|bin|sbin|lib|dev|proc|sys)\//;
/** A user's name starts with a letter, which tells it from the route `/Users/123/orders`. */
const USER_PATH = /^\/(?:home|Users)\/[\p{L}_][^/]*\//u;

const escaped = (text: string): string => text.replaceAll(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** Matches either kind of slash, the longest folder first. */
function anyOf(folders: readonly (string | null | undefined)[]): string {
  const named = folders.flatMap((folder) =>
    folder && parse(folder).root !== folder ? folder : [],
  );
  const patterns = named
    .toSorted((one, other) => other.length - one.length)
    .map((folder) =>
      folder
        .split(/[\\/]/)
        .map(escaped)
        .join(String.raw`[\\/]+`),
    );
  return `(?:${patterns.join("|") || "(?!)"})`;
}

/** `/api/users` looks like a path too. It counts as one where its first two names exist on this machine. */
function isLocal(path: string): boolean {
  // Many projects import their own modules as `~/utils/money`.
  const inHome = /^~\/([^/]+)/.exec(path)?.[1];
  if (inHome !== undefined) return inHome.startsWith(".") || existsSync(join(homedir(), inHome));
  if (!path.startsWith("/") || USER_PATH.test(path)) return true;
  if (SYSTEM_PATH.test(path)) return false;
  const start = /^\/[^/]+\/[^/:]+/.exec(path)?.[0];
  return start !== undefined && existsSync(start);
}

const isNested = (folder: string): boolean => folder.split(/[\\/]/).length > 2;

function secretsInEnvironment(): string[] {
  return Object.entries(process.env).flatMap(([name, value = ""]) =>
    SECRET_VARIABLE.test(name) && value.length >= SHORTEST_SECRET ? value : [],
  );
}

/** `redact_secrets` is about what a reviewer gets. What is published is always redacted. */
export function publicTextFor(home: Home, review: Review): MakePublic {
  const root = review.lastAttempt?.snapshot.origin?.root;
  const folders = [
    root,
    review.folder,
    review.settings.project_path,
    home.root,
    homedir(),
    tmpdir(),
  ];
  const insideRoot = new RegExp(String.raw`${PATH_START}(?:file://)?${anyOf([root])}[\\/]`, "g");
  // These may hold spaces, at which the search for any other path stops.
  const inFolder = new RegExp(
    String.raw`${PATH_START}${anyOf(folders)}(?![\w-])${REST_OF_PATH}`,
    "g",
  );
  // It holds the user's name, so it goes wherever it stands, as in an editor's link.
  const homeFolder = anyOf(USER_PATH.test(`${homedir()}/`) ? [homedir()] : []);
  const inHome = new RegExp(String.raw`${homeFolder}(?![\w-])${REST_OF_PATH}`, "g");
  // A short folder such as /tmp or /app may well be a part of a public address.
  const ownFolders = [root, review.folder, home.root].filter((each) => isNested(each ?? ""));
  const inAddress = new RegExp(
    String.raw`${anyOf(ownFolders)}(?<=://\S{0,400})(?![\w-])${REST_OF_PATH}`,
    "g",
  );
  const secrets = secretsInEnvironment();

  return async (given) => {
    let { text } = await redact(given, "a comment", { redact_secrets: true });
    for (const secret of secrets) text = text.replaceAll(secret, PLAIN_MARKER);
    return text
      .replaceAll(insideRoot, "")
      .replaceAll(inFolder, LOCAL_PATH)
      .replaceAll(inHome, LOCAL_PATH)
      .replaceAll(inAddress, LOCAL_PATH)
      .replaceAll(ABSOLUTE_PATH, (path) => (isLocal(path) ? LOCAL_PATH : path));
  };
}
