// The review that the size targets speak of: 6 files of 101 lines, and a one-line fix between rounds.
import { approval, demand, objection } from "./answers.ts";

const line = (file, n) => `export const fee${file}_${n} = (x) => x * ${n} + ${file};`;

export const sourceFile = (file, lines = 101) =>
  `${Array.from({ length: lines }, (_, n) => line(file, n)).join("\n")}\n`;

export const sourceFiles = (lines = 101) =>
  Object.fromEntries(
    [1, 2, 3, 4, 5, 6].map((file) => [`src/fees${file}.js`, sourceFile(file, lines)]),
  );

const flaw = (file) =>
  demand("The fee is not rounded", { file: `src/fees${file}.js`, line: 8, quote: line(file, 7) });

export const terseAnswers = () => [
  objection([flaw(1)]),
  objection([flaw(2)], { F1: "resolved" }),
  approval({ F2: "resolved" }),
];

/** Runs the three rounds, and counts what the author wrote and read. */
export async function threeRounds(sandbox, review) {
  sandbox.commit({ "README.md": "Fees\n" });
  sandbox.write(sourceFiles());
  const calls = [
    {
      target: { scope: "uncommitted" },
      context: "Add the fee tables. Amounts are whole cents.",
      language: "en",
    },
  ];
  const results = [await review(calls[0])];
  for (const file of [1, 2]) {
    sandbox.write({
      [`src/fees${file}.js`]: sourceFile(file).replace("x * 7 +", "Math.round(x * 7) +"),
    });
    calls.push({
      thread_id: results[0].thread_id,
      responses: [{ id: `F${file}`, action: "fixed" }],
    });
    results.push(await review(calls.at(-1)));
  }
  const bytes = (values) =>
    values.reduce((sum, value) => sum + Buffer.byteLength(JSON.stringify(value)), 0);
  return { results, written: bytes(calls), read: bytes(results) };
}
