// The figures over time, for a person.

import type { Effort, Figures } from "../../history/stats/figures.ts";
import { duration, grouped, joined, tokens } from "../../report/format.ts";
import type { Home } from "../../store/home.ts";
import { counted } from "../../text/counted.ts";
import type { FilterOptions } from "../filters.ts";
import { shortIds } from "../ids.ts";
import { paint, widthOf } from "../output.ts";
import { type Cell, table } from "../table.ts";
import { localTime, oneLine, wrapped } from "../text.ts";

const MOST_TITLES = 20;
const style = paint(process.stdout);

const many = (count: number, noun: string): string =>
  counted(count, noun).replace(String(count), grouped(count));

const cellOf = (value: string | number | undefined): Cell => ({
  text: typeof value === "number" ? grouped(value) : oneLine(value ?? "-"),
});

function tableOf(head: string[], rows: (string | number | undefined)[][]): string {
  const headCells = head.map((text) => ({ text, paint: style.dim }));
  return table([headCells, ...rows.map((row) => row.map(cellOf))], widthOf(process.stdout));
}

function scopeOf({ since, project }: FilterOptions): string {
  const place = project ? "in this project" : "in all projects";
  return since ? `${place} since ${localTime(since.toISOString())}` : place;
}

function consensusSentence({ consensus, rounds_to_consensus: rounds }: Effort): string {
  if (!rounds) return "None reached a consensus.";
  return `${grouped(consensus)} reached a consensus, in ${counted(rounds.mean, "round")} on average.`;
}

function headline(figures: Figures, filters: FilterOptions): string {
  const { reviews, rounds, seconds, usage } = figures;
  const cost = joined([many(rounds, "round"), duration(seconds), tokens(usage)]);
  const width = widthOf(process.stdout);
  return [
    style.bold(`${many(reviews, "review")} ${scopeOf(filters)}`),
    wrapped(`${consensusSentence(figures)}\nCost: ${cost}`, width, 0),
  ].join("\n");
}

function reviewerTable({ reviewers }: Figures): string[] {
  const head = ["REVIEWER", "REVIEWS", "ROUNDS TO AGREE", "TIME", "FRESH IN", "OUT", "CACHED"];
  const rows = reviewers.map(({ name, reviews, rounds_to_consensus, seconds, usage }) => [
    name,
    reviews,
    rounds_to_consensus?.mean,
    duration(seconds),
    usage?.fresh_input_tokens,
    usage?.output_tokens,
    usage?.cached_input_tokens,
  ]);
  return rows.length > 0 ? [tableOf(head, rows)] : [];
}

function findingTable({ findings, minor_defects: minor }: Figures): string {
  const rows = Object.entries(findings).map(([severity, counts]) => {
    const { total, fixed, withdrawn, waived, open } = counts;
    return [severity, total, fixed, withdrawn, waived, open];
  });
  const text = tableOf(["FINDINGS", "RAISED", "FIXED", "WITHDRAWN", "WAIVED", "OPEN"], rows);
  if (minor.total === 0) return text;
  return `${text}\nMinor defects: ${grouped(minor.total)} noted, ${grouped(minor.fixed)} fixed.`;
}

function criticalFixed(home: Home, { critical_fixed: fixed }: Figures): string[] {
  if (fixed.length === 0) return [];
  const shorten = shortIds(home);
  const rows = fixed
    .slice(0, MOST_TITLES)
    .map(({ thread_id, id, title, updated_at }): Cell[] => [
      { text: localTime(updated_at).slice(0, 10) },
      { text: `${shorten(thread_id)} ${id}`, paint: style.cyan },
      { text: oneLine(title), yields: "end" },
    ]);
  const lines = [
    style.bold("Critical findings that were fixed"),
    table(rows, widthOf(process.stdout)),
  ];
  const older = fixed.length - MOST_TITLES;
  if (older > 0) lines.push(style.dim(`And ${grouped(older)} more, which --format json lists.`));
  return [lines.join("\n")];
}

export function statsText(home: Home, figures: Figures, filters: FilterOptions): string {
  if (figures.reviews === 0) return `There is no review ${scopeOf(filters)}.`;
  return [
    headline(figures, filters),
    ...reviewerTable(figures),
    findingTable(figures),
    ...criticalFixed(home, figures),
  ].join("\n\n");
}
