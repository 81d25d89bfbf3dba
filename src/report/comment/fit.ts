// Makes lists fit into a comment, whose size GitHub limits.

export interface Entry {
  /** One line. */
  brief: string;
  /** Shown under it, where there is room. */
  more?: string | undefined;
}

export interface Section {
  heading: string;
  entries: Entry[];
}

/** For the heading, and for the line that says what is left out. */
const RESERVED_BYTES = 200;

const bytesOf = (text: string): number => Buffer.byteLength(text) + 1;

const moreOf = ({ more }: Entry): string => (more ? `\n${more.replaceAll(/^/gm, "  ")}` : "");

/** Every entry gets its line before any gets its details. */
function renderSection({ heading, entries }: Section, bytes: number): string {
  let room = bytes - RESERVED_BYTES;
  const listed: Entry[] = [];
  for (const entry of entries) {
    const size = bytesOf(`- ${entry.brief}`);
    if (size > room) break;
    room -= size;
    listed.push(entry);
  }

  let isCut = false;
  const lines: string[] = [];
  for (const entry of listed) {
    const more = moreOf(entry);
    const fits = more === "" || bytesOf(more) <= room;
    if (fits && more !== "") room -= bytesOf(more);
    if (!fits) isCut = true;
    lines.push(`- ${entry.brief}${fits ? more : ""}`);
  }

  const unlisted = entries.length - listed.length;
  if (unlisted > 0) lines.push(`- … and ${unlisted} more, for which a comment has no room.`);
  else if (isCut) lines.push("- … A comment has no room for some of the details.");
  return `#### ${heading}\n\n${lines.join("\n")}`;
}

/** The small sections are served first, so that a long one crowds none of them out. */
export function fitSections(all: readonly Section[], bytes: number): string[] {
  const sections = all.filter(({ entries }) => entries.length > 0);
  const sizeOf = (section: Section): number => renderSection(section, Infinity).length;
  const bySize = sections.toSorted((one, other) => sizeOf(one) - sizeOf(other));
  const texts = new Map<Section, string>();
  let room = bytes;
  for (const section of bySize) {
    const text = renderSection(section, room / (sections.length - texts.size));
    texts.set(section, text);
    room -= bytesOf(text);
  }
  return sections.map((section) => texts.get(section) ?? "");
}
