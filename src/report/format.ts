// Numbers and dates as every report writes them.
// `Intl` is avoided, because its first use costs more than a whole report.

import type { UsageTotal } from "../api/usage.ts";
import type { Cost } from "../ledger/totals.ts";

export const grouped = (number: number): string =>
  String(number).replaceAll(/\B(?=(?:\d{3})+$)/g, ",");

export const joined = (parts: readonly (string | false | null | undefined)[]): string =>
  parts.filter(Boolean).join(" · ");

export function duration(seconds: number): string {
  if (seconds < 59.95) return `${Math.round(seconds * 10) / 10} s`;
  const whole = Math.round(seconds);
  if (whole >= 3600) return `${Math.floor(whole / 3600)} h ${Math.floor(whole / 60) % 60} min`;
  return `${Math.floor(whole / 60)} min ${whole % 60} s`;
}

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

/** Such as "9 Mar 2026, 10:12 UTC". A text that is no ISO time stays as it is. */
export function moment(iso: string): string {
  const time = new Date(iso);
  if (!/^\d{4}-\d\d-\d\dT/.test(iso) || Number.isNaN(time.getTime())) return iso;
  const day = `${time.getUTCDate()} ${MONTHS[time.getUTCMonth()]} ${time.getUTCFullYear()}`;
  return `${day}, ${time.toISOString().slice(11, 16)} UTC`;
}

/** Fresh tokens lead, since they are what a review costs. */
export function tokens(usage: UsageTotal | null): string {
  if (!usage) return "tokens not reported";
  const { fresh_input_tokens: fresh, output_tokens: output, cached_input_tokens: cached } = usage;
  const counts = `${grouped(fresh)} fresh input and ${grouped(output)} output tokens, plus ${grouped(cached)} cached`;
  return usage.partial ? `${counts} (partial: a reviewer reported no tokens)` : counts;
}

export const costText = ({ seconds, usage }: Cost): string =>
  joined([duration(seconds), tokens(usage)]);
