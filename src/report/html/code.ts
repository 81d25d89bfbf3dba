// Code on the page: the lines that a finding quotes, and a file's difference.

import { counted } from "../../text/counted.ts";
import type { FileChange } from "../evidence.ts";
import type { Listing } from "../points.ts";
import { fold } from "./parts.ts";
import { type Html, markup } from "./text.ts";

const HUNK_HEADING = /^@@ -(\d+),\d+ \+(\d+),\d+ @@/;
const MARKS = { quoted: "quoted", before: "quoted removed", after: "added" };
const MOST_FILES_UNFOLDED = 3;

const row = (kind: string, number: number | null, text: string): Html =>
  markup`<span class="line ${kind}"><span class="number" aria-hidden="true">${number}</span><span>${text}</span></span>`;

export function listingPart({ kind, title, place, lines }: Listing): Html {
  const rows = lines.map(({ number, text, marked }) =>
    row(marked ? MARKS[kind] : "", number, text),
  );
  const isFound = lines[0]?.number !== null;
  return markup`<figure class="${kind}-code"><figcaption>${title && markup`<b>${title}</b> `}${isFound ? place : "As the reviewer quoted it"}</figcaption><pre>${rows}</pre></figure>`;
}

/** A removed line has its number in the earlier text. Every other has it in the later one. */
function differenceRows(hunks: string): Html[] {
  const rows: Html[] = [];
  let earlier = 0;
  let later = 0;
  for (const line of hunks.split("\n")) {
    const heading = HUNK_HEADING.exec(line);
    const [sign] = line;
    if (heading) {
      earlier = Number(heading[1]);
      later = Number(heading[2]);
      if (rows.length > 0) rows.push(row("gap", null, "⋯"));
    }
    if (sign === "-") rows.push(row("removed", earlier, line.slice(1)));
    if (sign === "+") rows.push(row("added", later, line.slice(1)));
    if (sign === " ") rows.push(row("", later, line.slice(1)));
    if (sign === "-" || sign === " ") earlier++;
    if (sign === "+" || sign === " ") later++;
  }
  return rows;
}

function filePart({ path, note, hunks, lines, shortfall }: FileChange, isOpen: boolean): Html {
  const counts =
    lines &&
    markup`<span class="counts"><span class="good">+${lines.added}</span> <span class="bad">−${lines.removed}</span></span>`;
  const name = markup`<code>${path}</code> <span class="meta">${note}</span> ${counts}`;
  if (hunks === "") {
    return markup`<p class="file">${name} <span class="meta">${shortfall}</span></p>`;
  }
  const body = markup`<pre>${differenceRows(hunks)}</pre>${shortfall && markup`<p class="meta">${shortfall}</p>`}`;
  return fold({ kind: "file", summary: name, isOpen }, body);
}

/** The first round holds the whole change, which its reader most likely knows. */
export function changesPart(round: number, changes: FileChange[], isFirst: boolean): Html {
  if (changes.length === 0) {
    return markup`<p class="changes meta">No file changed since the round before.</p>`;
  }
  const files = counted(changes.length, "file");
  const summary = isFirst
    ? "The work as it was submitted"
    : `${files} changed since the round before`;
  const isFew = changes.length <= MOST_FILES_UNFOLDED;
  const body = markup`<div id="changes-${round}">${changes.map((change) => filePart(change, isFew))}</div>`;
  return fold({ kind: "changes", summary, isOpen: isFew && !isFirst }, body);
}
