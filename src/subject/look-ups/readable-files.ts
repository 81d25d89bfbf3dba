// The one gate between a project and a reviewer. Look-ups, conventions and quotes all read through
// it, and all that it gives is permitted, decoded and redacted.

import { join } from "node:path";
import { ClonstError } from "../../api/error.ts";
import { foldDataRuns } from "../bulk/data-runs.ts";
import { CELLS_NOTE, isLockSummary } from "../bulk/form.ts";
import { cellsOf, isNotebook } from "../bulk/notebook.ts";
import { pathWithin, realPathOrNull, showPath } from "../paths.ts";
import { redactFile } from "../secrets/redact.ts";
import { locateDependency, mayReadDependencies } from "./dependencies.ts";
import { forbiddenIn, type GuardedTree, guardTree } from "./guarded-tree.ts";
import { projectTrees } from "./project-trees.ts";
import type { LookUpScope } from "./scope.ts";
import { type SubjectFile, subjectFiles } from "./subject-files.ts";
import { diskTree } from "./tree.ts";

export interface ReadFile {
  name: string;
  note: string | null;
  text: string;
  warnings: string[];
  /** For a notebook: the line of the file that holds each line of `text`. */
  fileLines?: number[] | undefined;
}

type NameTest = (name: string) => boolean;

interface Location {
  tree: GuardedTree;
  path: string;
}

/** Files go by their name: the path from the snapshot's root. */
export class ReadableFiles {
  /** The folder that names start from. Null for pasted content with no project. */
  readonly root: string | null;
  /** The project's real path. Null where it is closed. */
  readonly project: string | null;
  /** Why only the subject can be read, although the project is open. */
  problem: string | null = null;
  readonly #scope: LookUpScope;
  readonly #subject: Map<string, SubjectFile>;
  readonly #trees: GuardedTree[] = [];
  readonly #locations = new Map<string, Location>();
  /** Kept apart: one file that was asked for must not make its package pass for searched. */
  readonly #dependencies = new Map<string, Location>();

  private constructor(scope: LookUpScope) {
    this.#scope = scope;
    this.project = scope.projectPath === null ? null : realPathOrNull(scope.projectPath);
    this.root = scope.snapshot.source?.origin.root ?? this.project;
    this.#subject = subjectFiles(scope.snapshot, scope.blobs);
  }

  static async open(scope: LookUpScope): Promise<ReadableFiles> {
    const files = new ReadableFiles(scope);
    try {
      await files.#openProject();
    } catch (error) {
      if (!(error instanceof ClonstError)) throw error;
      files.problem = error.message;
    }
    return files;
  }

  async #openProject(): Promise<void> {
    const scope = this.#scope;
    if (this.project === null) {
      if (scope.projectPath !== null) this.problem = `${scope.projectPath} does not exist.`;
      return;
    }
    const denials = (root: string): ReturnType<typeof forbiddenIn> => forbiddenIn(scope, root);
    for (const unguarded of await projectTrees(this.project, scope.snapshot.source, denials)) {
      const tree = await guardTree(unguarded, scope, this.project);
      this.#trees.push(tree);
      for (const path of tree.paths()) this.#locations.set(tree.nameOf(path), { tree, path });
    }
  }

  /**
   * The names that pass `wanted` and may be read, in order. Permission is slow to check, so it is
   * checked as they are taken.
   */
  *names(wanted: NameTest, isStillWanted: NameTest = () => true): Generator<string> {
    const all = [...this.#subject.keys(), ...this.#locations.keys()];
    for (const name of [...new Set(all.filter(wanted))].sort()) {
      if (isStillWanted(name) && this.has(name)) yield name;
    }
  }

  isInSubject(name: string): boolean {
    return this.#subject.has(name);
  }

  has(name: string): boolean {
    if (this.#subject.has(name)) return true;
    const location = this.#locations.get(name);
    return location !== undefined && location.tree.allows(location.path);
  }

  /**
   * Makes an installed package's source file readable, and gives its name. `path` starts from the
   * project's folder.
   */
  async addDependency(path: string): Promise<string | null> {
    const { project } = this;
    if (project === null || this.problem !== null) return null;
    if (!mayReadDependencies(this.#scope.snapshot.source?.target)) return null;
    if (pathWithin(project, join(project, path)) !== path) return null;
    const real = locateDependency(project, path);
    if (real === null || forbiddenIn(this.#scope, project)(path)) return null;
    const tree = await guardTree(diskTree(project, [real]), this.#scope, project);
    if (!tree.allows(real)) return null;
    const name = tree.nameOf(real);
    this.#dependencies.set(name, { tree, path: real });
    return name;
  }

  /** The changed lock files, for which a summary stands. */
  lockSummaries(): string[] {
    return this.#scope.snapshot.files.filter(isLockSummary).map(({ path }) => path);
  }

  /** All names that a search covers. Some are denied, so nothing may be told of this list. */
  searchedNames(): string[] {
    return this.#withSubject(this.#trees.flatMap((tree) => Array.from(tree.paths(), tree.nameOf)));
  }

  /**
   * Fewer of those names, among which is every file that holds one of `texts`, even inside a
   * secret.
   */
  async mayContain(texts: readonly string[]): Promise<Set<string>> {
    const found = await Promise.all(
      this.#trees.map(async (tree) => Array.from(await tree.mayContain(texts), tree.nameOf)),
    );
    return new Set(this.#withSubject(found.flat()));
  }

  #withSubject(projectNames: readonly string[]): string[] {
    const own = [...this.#subject].filter(([, { searched }]) => searched).map(([name]) => name);
    return [...own, ...projectNames.filter((name) => !this.#subject.has(name))];
  }

  /**
   * Leaves out what cannot be read. Redacting is slow, so `isOfUse` may drop a file before that.
   */
  async *read(
    names: readonly string[],
    isOfUse: (name: string, unredacted: string) => boolean = () => true,
  ): AsyncGenerator<ReadFile> {
    const texts = await this.#readUnredacted(names);
    for (const name of names) {
      const text = texts.get(name);
      if (text !== undefined && isOfUse(name, text)) yield await this.#redacted(name, text);
    }
  }

  async readOne(name: string): Promise<ReadFile | null> {
    const text = (await this.#readUnredacted([name])).get(name);
    return text === undefined ? null : this.#redacted(name, text);
  }

  async #readUnredacted(names: readonly string[]): Promise<Map<string, string>> {
    const texts = new Map<string, string>();
    const pathsByTree = new Map<GuardedTree, string[]>();
    for (const name of names) {
      const location = this.#locations.get(name) ?? this.#dependencies.get(name);
      if (this.#subject.has(name)) {
        const text = this.#subject.get(name)?.text() ?? null;
        if (text !== null) texts.set(name, text);
      } else if (location) {
        pathsByTree.set(location.tree, [...(pathsByTree.get(location.tree) ?? []), location.path]);
      }
    }
    for (const [tree, paths] of pathsByTree) {
      for (const [path, text] of await tree.read(paths)) texts.set(tree.nameOf(path), text);
    }
    return texts;
  }

  async #redacted(name: string, text: string): Promise<ReadFile> {
    const { snapshot, config, blobs } = this.#scope;
    const own = this.#subject.get(name);
    if (own && snapshot.redacted) return { name, note: own.note, text, warnings: [] };
    const cells = !own && isNotebook(name) ? cellsOf(text) : null;
    const origin = { path: name, place: showPath(name) };
    const redacted = await redactFile(cells?.text ?? text, origin, config, blobs);
    const note = cells ? CELLS_NOTE : (own?.note ?? null);
    return {
      name,
      note,
      text: foldDataRuns(redacted.text),
      warnings: redacted.warnings,
      fileLines: cells?.fileLines,
    };
  }
}
