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
const SCRIPT_IN_SVG = [
  /<([\w.-]+:)?(script|handler|iframe|embed|object)\b/i,
  /[\s"']on[a-z]+\s*=/i,
  /javascript:|data:text\/html/i,
  /<\?(php|xml-stylesheet)/i,
  // An entity can hide any markup, and character references in a link can spell "javascript:".
  /<!ENTITY|(href|to|values)\s*=\s*["'][^"']*&#/i,
];

const hasScript = (svg: string): boolean => SCRIPT_IN_SVG.some((pattern) => pattern.test(svg));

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

/** Why a change needs no review, or null. Removing a script is a change of logic too. */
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
  if (SVG_NAME.test(path)) return hasScript(text) ? null : IMAGE_OR_FONT;
  if (reason === STYLE_SHEET) return SCRIPT_IN_STYLE_SHEET.test(text) ? null : reason;
  if (reason === DOCUMENTATION) return isRunnableDocument(text) ? null : reason;
  return isProseInDocumentation(path, text) ? DOCUMENTATION : reason;
}
