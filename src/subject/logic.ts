// Which files are known to hold no logic. Every other file needs a review.
import { isRegular } from "./disk.ts";
import {
  isNamedAsDocument,
  isProseInDocumentation,
  isRunnableDocument,
} from "./kinds/documents.ts";

const DOCUMENTATION = "documentation";
const STYLE_SHEET = "style sheet";
const IMAGE_OR_FONT = "image or font";

const STYLE_SHEET_NAME = /\.(css|scss|sass|less|styl)$/i;
const IMAGE_OR_FONT_NAME = /\.(png|jpe?g|gif|webp|avif|ico|icns|bmp|tiff?|woff2?|ttf|otf|eot)$/i;
const PDF_NAME = /\.pdf$/i;
const SVG_NAME = /\.svg$/i;

const SCRIPT_IN_STYLE_SHEET = /@plugin\b|\bexpression\(|javascript:/i;
// A character reference in a link can spell "javascript:", and an entity can hide any markup.
const SCRIPT_IN_SVG =
  /<([\w.-]+:)?(script|handler|iframe|embed|object)\b|[\s"']on[a-z]+\s*=|javascript:|data:text\/html|<!ENTITY|<\?(php|xml-stylesheet)|(href|to|values)\s*=\s*["'][^"']*&#/i;

interface FileVersion {
  mode: string;
  /** Null where it is no text. */
  text: string | null;
}

/**
 * Why a file of this name needs no review, or null.
 * Where the file has been read, ask `changeHoldsNoLogic`, which also looks at what it holds.
 */
export function holdsNoLogic(path: string): string | null {
  if (isNamedAsDocument(path) || PDF_NAME.test(path)) return DOCUMENTATION;
  if (STYLE_SHEET_NAME.test(path)) return STYLE_SHEET;
  return IMAGE_OR_FONT_NAME.test(path) ? IMAGE_OR_FONT : null;
}

/** Why a change needs no review, or null. Taking a script out of a file is a change of logic too. */
export function changeHoldsNoLogic(change: {
  path: string;
  before: FileVersion | null;
  after: FileVersion | null;
}): string | null {
  const versions = [change.before, change.after].filter((version) => version !== null);
  const reasons = versions.map((version) => versionHoldsNoLogic(change.path, version));
  return reasons.includes(null) ? null : (reasons[0] ?? null);
}

function versionHoldsNoLogic(path: string, { mode, text }: FileVersion): string | null {
  // A link or a submodule can lead to anything, whatever it is called.
  if (!isRegular(mode)) return null;
  const reason = holdsNoLogic(path);
  if (text === null) return reason;
  if (text.startsWith("#!") || text.startsWith("<?php")) return null;
  if (SVG_NAME.test(path)) return SCRIPT_IN_SVG.test(text) ? null : IMAGE_OR_FONT;
  if (reason === STYLE_SHEET) return SCRIPT_IN_STYLE_SHEET.test(text) ? null : reason;
  if (reason === DOCUMENTATION) return isRunnableDocument(text) ? null : reason;
  return isProseInDocumentation(path, text) ? DOCUMENTATION : reason;
}
