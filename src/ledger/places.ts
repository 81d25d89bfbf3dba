// An open finding follows its code, so that it points at the right line after an edit.

import type { Anchor } from "../api/subject.ts";
import type { Review } from "./state.ts";

/** By the id of a finding or a minor defect: where its code stands in the newest snapshot. */
export type Places = ReadonlyMap<string, Anchor>;

/** A closed point keeps the code that it last stood on. */
function placed<Point extends Anchor & { id: string; status: string }>(
  point: Point,
  places: Places,
): Point {
  return point.status === "open" ? { ...point, ...places.get(point.id) } : point;
}

/** A copy of the review whose open points stand at `places`. */
export const withPlaces = (review: Review, places: Places): Review => ({
  ...review,
  findings: review.findings.map((finding) => placed(finding, places)),
  minorDefects: review.minorDefects.map((defect) => placed(defect, places)),
});
