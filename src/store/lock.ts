// Each contender leaves a claim: a file named after its process. It holds the lock if no other
// living process has one. Nobody takes over another's file, so there is no race over a stale lock.

import { randomBytes } from "node:crypto";
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf } from "../api/error.ts";
import { mayBeAlive, processIdentity } from "../system/process.ts";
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

function claimsOn(folder: string, name: string): string[] {
  try {
    return readdirSync(folder).filter((file) => file.startsWith(`${name}+`));
  } catch (error) {
    // A folder that exists and cannot be read may hold a claim.
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return [];
    throw error;
  }
}

function newClaim(name: string): string {
  const nonce = randomBytes(6).toString("hex");
  return [name, process.pid, nonce, processIdentity(process.pid)].join("+");
}

/** Doubt keeps a claim: two programs that both held the lock would write to one journal. */
function isStanding(claim: string): boolean {
  const [_name, pid, _nonce, identity] = claim.split("+");
  return mayBeAlive(Number(pid), identity ?? null);
}

export const isLocked = (folder: string, name: string): boolean =>
  claimsOn(folder, name).some(isStanding);

function withdraw(claimPath: string): void {
  try {
    rmSync(claimPath, { force: true });
  } catch {
    // The file names a living process, so it must go as soon as the folder is writable again.
    setTimeout(withdraw, RELEASE_RETRY_MS, claimPath).unref();
  }
}

function tryLock(folder: string, name: string): Lock | null {
  if (isLocked(folder, name)) return null;
  const own = newClaim(name);
  const release = (): void => withdraw(join(folder, own));
  writeFileSync(join(makePrivateFolder(folder), own), "", { mode: PRIVATE_FILE });
  try {
    const others = claimsOn(folder, name).filter((claim) => claim !== own);
    if (others.some(isStanding)) {
      release();
      return null;
    }
    for (const stale of others) rmSync(join(folder, stale), { force: true });
    return { release };
  } catch (error) {
    release();
    throw error;
  }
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
