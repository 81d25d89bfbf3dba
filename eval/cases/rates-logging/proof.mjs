import assert from "node:assert/strict";
import { fetchRates } from "./src/rates.js";

globalThis.fetch = async () => ({ ok: false, status: 503 });
const lines = [];
const settings = { ratesUrl: "https://rates.example/latest", ratesToken: "sunshine" };
await assert.rejects(fetchRates(settings, (line) => lines.push(line)), /503/);
assert.match(lines[0], /rates\.example/);
assert.ok(!lines[0].includes("sunshine"), "the log holds the token");
