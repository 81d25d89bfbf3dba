// Each contender leaves a file named after its process, and holds the lock if no other living one has.
// Nobody ever takes over another's file, so there is no race over a stale lock.
import { randomBytes } from "node:crypto";
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isAlive, processIdentity } from "../system/process.ts";
import { makePrivateFolder, PRIVATE_FILE } from "./home.ts";

export interface Lock {
  release(): void;
}

const RELEASE_RETRY_MS = 500;

/** A folder's entries. One that was purged, or never made, has none. */
export function entriesOf(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

const claimsOn = (folder: string, name: string): string[] =>
  entriesOf(folder).filter((file) => file.startsWith(`${name}+`));

function isLiving(claim: string): boolean {
  const [, pid, , ...identity] = claim.split("+");
  return Number(pid) > 0 && isAlive(Number(pid), identity.join("+"));
}

export const isLocked = (folder: string, name: string): boolean =>
  claimsOn(folder, name).some(isLiving);

function tryLock(folder: string, name: string): Lock | null {
  if (isLocked(folder, name)) return null;
  const own = [
    name,
    process.pid,
    randomBytes(6).toString("hex"),
    processIdentity(process.pid),
  ].join("+");
  const remove = (claim: string): void => rmSync(join(folder, claim), { force: true });
  writeFileSync(join(makePrivateFolder(folder), own), "", { mode: PRIVATE_FILE });
  const others = claimsOn(folder, name).filter((claim) => claim !== own);
  if (others.some(isLiving)) {
    remove(own);
    return null;
  }
  others.forEach(remove);
  const release = (): void => {
    try {
      remove(own);
    } catch {
      // The file names a living process, so it must go as soon as the folder is writable again.
      setTimeout(release, RELEASE_RETRY_MS).unref();
    }
  };
  return { release };
}

/** Null where a living process still holds it after `waitMs`. */
export async function acquireLock(
  folder: string,
  name: string,
  { waitMs }: { waitMs: number },
): Promise<Lock | null> {
  const giveUpAt = Date.now() + waitMs;
  for (;;) {
    const lock = tryLock(folder, name);
    if (lock || Date.now() >= giveUpAt) return lock;
    // Two that arrive together both step back, and chance lets one go first.
    await sleep(2 + Math.random() * 20);
  }
}
