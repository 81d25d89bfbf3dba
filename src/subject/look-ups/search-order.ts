// A search stops after a few dozen files, so it reads the most useful files first.

import { holdsNoLogic } from "../logic.ts";
import { omittedByName } from "../omissions.ts";
import { foldersTo } from "../paths.ts";
import type { LookUpScope } from "./scope.ts";

const TEST_FILE = /(^|[/._-])(tests?|specs?|__tests__|fixtures|testdata)[/._-]|[a-z]Tests?\./;

/** Those that share the most folders with a changed file come first. */
function nearestFirst(names: Iterable<string>, { snapshot }: LookUpScope): string[] {
  const changedFolders = new Set(snapshot.files.flatMap(({ path }) => foldersTo(path)));
  const byNearness: string[][] = [];
  for (const name of [...names].sort()) {
    let sharedFolders = 0;
    let slash = name.indexOf("/");
    while (slash !== -1 && changedFolders.has(name.slice(0, slash))) {
      sharedFolders++;
      slash = name.indexOf("/", slash + 1);
    }
    const group = byNearness[sharedFolders] ?? [];
    group.push(name);
    byNearness[sharedFolders] = group;
  }
  return byNearness.reverse().flat();
}

/**
 * Code, then tests, documents and generated files. Telling them apart is slow, so it is done as
 * names are taken.
 */
export function* inSearchOrder(names: Iterable<string>, scope: LookUpScope): Generator<string> {
  const isGenerated = omittedByName(() => null, scope.config);
  const tests: string[] = [];
  const documents: string[] = [];
  const generated: string[] = [];
  for (const name of nearestFirst(names, scope)) {
    if (isGenerated(name)) generated.push(name);
    else if (holdsNoLogic(name)) documents.push(name);
    else if (TEST_FILE.test(name)) tests.push(name);
    else yield name;
  }
  yield* [...tests, ...documents, ...generated];
}
