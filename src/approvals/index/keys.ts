// What the index is searched by. Two keys may collide, which only costs reading a journal in vain.

import { sha256 } from "../../text/hash.ts";
import { type FileVersion, textHashOf, versionId } from "../versions.ts";

const keyFor = (text: string): string => sha256(text).slice(0, 12);

/** Held by the reviews that say anything about this version. */
export const mentionKey = (file: FileVersion): string => keyFor(`mention ${versionId(file)}`);

/** Held by the reviews in which a finding is open on this version. */
export const objectionKey = (file: FileVersion): string => keyFor(`objection ${versionId(file)}`);

/** Held by the reviews that approved any version of this file. */
export const approvedPathKey = (file: FileVersion): string =>
  keyFor(`approved ${versionId({ ...file, version: "" })}`);

/** Held by the reviews in which a finding is open on any version of this file. */
export const disputedPathKey = (file: FileVersion): string =>
  keyFor(`disputed ${versionId({ ...file, version: "" })}`);

const textId = ({ repository, version }: FileVersion): string =>
  versionId({ repository, path: "", version: textHashOf(version) });

/** Held by the reviews that raised or lifted a finding on this text, under any path and mode. */
export const disputedTextKey = (file: FileVersion): string => keyFor(`disputed ${textId(file)}`);

/** Held by the reviews that approved this text as a new file, under any path. */
export const newTextKey = (file: FileVersion): string => keyFor(`new ${textId(file)}`);
