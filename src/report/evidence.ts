// What a report shows of the reviewed code. It is read from the stored snapshots, outside this
// folder. Any of it may be missing, since a user may delete those.

export interface ReviewedFile {
  path: string;
  /** Such as "new" or "renamed from a.ts". Empty where there is nothing to add. */
  note: string;
}

export interface FileChange extends ReviewedFile {
  /** The hunks of a unified diff, perhaps only their start. Empty where none is shown. */
  hunks: string;
  /** Null where the texts were not compared. */
  lines: { added: number; removed: number } | null;
  /** What `hunks` lacks, as a sentence. */
  shortfall: string | null;
}

export interface CodeLine {
  /** Null where the quote was not found. */
  number: number | null;
  text: string;
  /** It is quoted by a finding, or changed by a fix. */
  marked: boolean;
}

/** What became of a finding's code in the round that resolved it. */
export interface Fix {
  file: string | null;
  /** Empty where those lines are as they were, so the fix lies elsewhere. */
  lines: CodeLine[];
}

export interface Evidence {
  /** Those of the latest round. Null where its snapshot is gone. */
  files: ReviewedFile[] | null;
  /** By round: what differs from the round before it, or in the first round from the base. */
  changes: ReadonlyMap<number, FileChange[]>;
  /** By the id of a finding or a minor defect. */
  fixes: ReadonlyMap<string, Fix>;
}

export const NO_EVIDENCE: Evidence = { files: null, changes: new Map(), fixes: new Map() };
