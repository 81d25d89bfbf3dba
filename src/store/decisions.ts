// The user's own standing decisions: `decisions/<repository>/D1.json`, outside `logs/`, so that a
// purge keeps them. Each file is replaced whole, so a crash or a slip can spoil only that one.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { writeFileSync } from "atomically";
import * as z from "zod";
import { ClonstError } from "../api/error.ts";
import { tryAgain } from "../api/hints.ts";
import { standingDecisionSchema } from "../api/standing-decision.ts";
import { decodeText } from "../text/decode.ts";
import { parseJson } from "../text/json.ts";
import { type Home, makePrivateFolder, PRIVATE_FILE } from "./home.ts";
import { acquireLock, entriesOf } from "./lock.ts";

const FILE_NAME = /^(D\d{1,9})\.json$/;
const LOCK_WAIT_MS = 30_000;

const ownDecisionSchema = standingDecisionSchema.extend({
  /** Its id in `.clonst.json`, once the user has shared it. */
  shared_as: z.string().nullable().default(null),
});
export type OwnDecision = z.infer<typeof ownDecisionSchema>;

/** A forgotten decision leaves this behind, so that its id never comes to mean another. */
const FORGOTTEN = { forgotten: true };
const forgottenSchema = z.object({ forgotten: z.literal(true) });

export interface OwnDecisions {
  decisions: OwnDecision[];
  /** Those of forgotten and unreadable decisions too. */
  usedIds: string[];
  warnings: string[];
}

export const NO_OWN_DECISIONS: OwnDecisions = { decisions: [], usedIds: [], warnings: [] };

const allFolders = (home: Home): string => join(home.root, "decisions");
const folderOf = (home: Home, repositoryId: string): string => join(allFolders(home), repositoryId);

export const hasEverRemembered = (home: Home): boolean => existsSync(allFolders(home));

function valueIn(path: string): unknown {
  try {
    return parseJson(decodeText(readFileSync(path)) ?? "");
  } catch {
    return null;
  }
}

export function readOwnDecisions(home: Home, repositoryId: string): OwnDecisions {
  const folder = folderOf(home, repositoryId);
  const usedIds = entriesOf(folder)
    .flatMap((name) => FILE_NAME.exec(name)?.[1] ?? [])
    .toSorted((one, other) => Number(one.slice(1)) - Number(other.slice(1)));
  const own: OwnDecisions = { decisions: [], usedIds, warnings: [] };
  for (const id of usedIds) {
    const path = join(folder, `${id}.json`);
    const value = valueIn(path);
    if (forgottenSchema.safeParse(value).success) continue;
    const decision = ownDecisionSchema.safeParse(value).data;
    if (decision) own.decisions.push({ ...decision, id });
    else {
      own.warnings.push(`${path} cannot be read, so ${id} does not apply. Restore or delete it.`);
    }
  }
  return own;
}

export interface DecisionEditor extends OwnDecisions {
  save(decision: OwnDecision): void;
  forget(id: string): void;
}

/** Every write happens in here, so that two programs never give out the same id. */
export async function editOwnDecisions<Result>(
  home: Home,
  repositoryId: string,
  edit: (editor: DecisionEditor) => Result | Promise<Result>,
): Promise<Result> {
  const folder = makePrivateFolder(folderOf(home, repositoryId));
  const lock = await acquireLock(folder, "lock", { waitMs: LOCK_WAIT_MS });
  if (!lock) {
    const message = "Another Clonst process is writing standing decisions and has not finished.";
    throw new ClonstError("busy", message, { hint: tryAgain() });
  }
  function write(id: string, value: object): void {
    const text = `${JSON.stringify(value, null, 2)}\n`;
    writeFileSync(join(folder, `${id}.json`), text, { mode: PRIVATE_FILE });
  }
  try {
    return await edit({
      ...readOwnDecisions(home, repositoryId),
      save: (decision) => write(decision.id, decision),
      forget: (id) => write(id, FORGOTTEN),
    });
  } finally {
    lock.release();
  }
}
