import type { Failure } from "../../api/error.ts";
import type { Round } from "../state.ts";

export interface SeatAbsence {
  seat: string;
  /** The parts that it did not answer. Empty where the subject is reviewed whole. */
  parts: number[];
  /** The first of its failures. */
  failure: Failure;
}

/** One entry for each reviewer that is missing an answer, however many parts that concerns. */
export function absencesBySeat({ absent }: Round): SeatAbsence[] {
  const bySeat = new Map<string, SeatAbsence>();
  for (const { seat, part, failure } of absent) {
    const absence = bySeat.get(seat) ?? { seat, parts: [], failure };
    if (part !== null) absence.parts.push(part);
    bySeat.set(seat, absence);
  }
  return [...bySeat.values()];
}
