// Whether a file is data. A name settles the doubtful cases, so that zero bytes hide no program.

import { isUtf8 } from "node:buffer";

const extensions = (list: string): RegExp =>
  new RegExp(`\\.(${list.trim().split(/\s+/).join("|")})$`, "i");

const SOURCE_NAME = extensions(`
  asm asp aspx astro awk bash bat c cc cfg cjs clj cmake cmd conf cpp cs cts cxx dart el erl ex exs
  fish fs go gradle groovy h hcl hh hpp hs htm html ini java jl js json jsp jsx kt kts lisp lua m mjs
  mk ml mm mts nim nix pas php pl pm proto ps1 psm1 py r rb rs s scala sh sol sql svelte svg swift
  tcl tf toml ts tsx vb vbs vim vue yaml yml zig zsh`);

const DATA_NAME = extensions(`
  7z a avif bin bmp bz2 class db dll dylib eot exe gif gz icns ico jar jpeg jpg mo mp3 mp4 o otf pdf
  png pyc so sqlite tar tif tiff ttf wasm wav webp woff woff2 xz zip`);

const SAMPLE_BYTES = 64_000;
const VIDEO_PACKET = { length: 188, firstByte: 0x47 };

/** Tabs, line ends, form feeds and the escape that starts a colour are ordinary in text. */
const isControl = (code: number): boolean => code < 9 || (code > 13 && code < 32 && code !== 27);

/** MPEG video shares the extension `.ts` with TypeScript. */
function isVideoStream(bytes: Uint8Array): boolean {
  const { length, firstByte } = VIDEO_PACKET;
  return [0, 1, 2].every((packet) => bytes[packet * length] === firstByte) && !isUtf8(bytes);
}

export function isNamedOrMarkedAsSource(bytes: Buffer, path: string): boolean {
  if (/^(#! ?\/|<\?php)/.test(bytes.toString("latin1", 0, 5))) return true;
  return SOURCE_NAME.test(path) && !isVideoStream(bytes);
}

/** For bytes that are not UTF-16 or UTF-32. */
export function isBinary(bytes: Buffer, path: string): boolean {
  const hasZero = bytes.includes(0);
  const isValid = isUtf8(bytes);
  if (isValid && !hasZero) return false;
  if (isNamedOrMarkedAsSource(bytes, path)) return false;
  if (DATA_NAME.test(path)) return true;

  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const controls = sample.filter(isControl).length;
  // Random data is about one tenth control codes. Text in a legacy encoding has hardly any.
  const shareInText = isValid ? 0.1 : 0.02;
  return controls > Math.max(1, sample.length * shareInText);
}

export function hasManyControls(text: string): boolean {
  const sample = text.slice(0, SAMPLE_BYTES);
  const controls = sample.match(/(?!\s)[\p{Cc}\p{Surrogate}]/gu)?.length ?? 0;
  return controls > Math.max(1, sample.length / 20);
}
