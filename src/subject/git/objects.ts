import { git, gitFailed, tryGit } from "./command.ts";
import type { Repository } from "./repository.ts";

/** What git holds in place of a file in Git LFS: its hash and its size. */
export const LFS_POINTER = /^version https:\S+\noid sha256:(\w+)\nsize (\d+)\n$/;

export async function objectSizes(
  repository: Repository,
  oids: readonly string[],
): Promise<Map<string, number>> {
  if (oids.length === 0) return new Map();
  const output = await git(
    repository,
    ["cat-file", "--batch-check", "--buffer"],
    `${oids.join("\n")}\n`,
  );
  const rows = output.toString().trim().split("\n");
  return new Map(
    rows.map((row) => {
      const [oid = "", , size] = row.split(" ");
      if (size === undefined) throw gitFailed(repository.root, `the object ${oid} is missing`);
      return [oid, Number(size)];
    }),
  );
}

/** The caller has checked, with `objectSizes`, that these exist and fit in memory. */
export async function readObjects(
  repository: Repository,
  oids: readonly string[],
): Promise<Map<string, Buffer>> {
  const objects = new Map<string, Buffer>();
  if (oids.length === 0) return objects;
  const output = await git(repository, ["cat-file", "--batch", "--buffer"], `${oids.join("\n")}\n`);
  let at = 0;
  for (const oid of oids) {
    const start = output.indexOf("\n", at) + 1;
    const size = Number(output.toString("latin1", at, start).split(" ")[2]);
    objects.set(oid, output.subarray(start, start + size));
    at = start + size + 1;
  }
  return objects;
}

/** Enough of a very large object to tell text from binary. */
export async function firstBytesOfObject(repository: Repository, oid: string): Promise<Buffer> {
  // Small windows keep git from mapping the whole pack into memory.
  const options = [...(repository.options ?? []), "-c", "core.packedGitWindowSize=1m"];
  const { stdout } = await tryGit({ ...repository, options, enoughBytes: 8000 }, [
    "cat-file",
    "blob",
    oid,
  ]);
  return stdout.subarray(0, 8000);
}
