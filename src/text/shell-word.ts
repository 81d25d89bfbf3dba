/** As a shell takes it. Double quotes are the only kind that every platform's shell knows. */
export function shellWord(word: string): string {
  if (/^[\p{L}\p{N}_./:=@+,-][\p{L}\p{N}_./:=@+,~-]*$/u.test(word)) return word;
  return /["$`!\\]/.test(word) ? `'${word.replaceAll("'", String.raw`'\''`)}'` : `"${word}"`;
}
