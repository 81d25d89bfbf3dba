import { closeSync, openSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";
import { readFrom } from "./turn-files.ts";

/** Each call of the result gives the lines that the file has gained since the call before. */
export function tailLines(path: string): () => string[] {
  const decoder = new StringDecoder();
  let offset = 0;
  let unfinished = "";
  return () => {
    const descriptor = openSync(path, "r");
    try {
      const bytes = readFrom(descriptor, offset);
      offset += bytes.length;
      const lines = decoder.write(bytes).split("\n");
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() ?? "";
      return lines;
    } finally {
      closeSync(descriptor);
    }
  };
}
