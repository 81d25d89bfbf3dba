/** A size for a tooltip, such as "12 kB". `bytes` is a whole number below a billion. */
export function shortSize(bytes) {
  if (bytes < 1000) return `${bytes} B`;
  if (bytes < 1_000_000) return `${Math.round(bytes / 1000)} kB`;
  return `${Math.round(bytes / 1_000_000)} MB`;
}
