// A scripted reviewer: gives the answers in a JSON file one after another, and keeps each prompt beside it.
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { text } from "node:stream/consumers";

const script = process.argv[2];
appendFileSync(`${script}.prompts`, `${JSON.stringify(await text(process.stdin))}\n`);
const [answer, ...rest] = JSON.parse(readFileSync(script, "utf8"));
if (rest.length > 0) writeFileSync(script, JSON.stringify(rest));
if (answer === "crash") process.exitCode = 1;
else console.log(JSON.stringify(answer));
