import { formatLine } from "../src/feedback/lines.ts";

const SENTENCES = [
  "The reviewer blocked on a variable name again and that is far too picky for a prototype",
  "I could not tell what the question about retries meant without reading all of the code",
  "Three rounds took eleven minutes which is much too slow for a change of one line",
  "Le relecteur est trop sévère et répète la même demande à chaque tour",
  "Проверка слишком придирчива к мелочам и занимает много времени",
  "审查太严格了，每一轮都提出新的问题",
];

const wordFor = (number: number): string =>
  (46_656 + number * 7919).toString(26).replaceAll(/\d/g, (digit) => "qrstuvwxyz"[Number(digit)]);

/** The text of a `feedback.jsonl` in several languages, with its remarks spread over `topics` topics. */
export function remarksFile(remarks: number, topics: number): string {
  const at = new Date().toISOString();
  return Array.from({ length: remarks }, (_, index) =>
    formatLine({
      type: "remark",
      at,
      topic: `review-${wordFor(index % topics)}`,
      remark: `${SENTENCES[index % SENTENCES.length]} ${wordFor(index)}`,
      description: index < topics ? `Remarks about ${wordFor(index + 1)}` : undefined,
    }),
  ).join("");
}
