// `npm run fuzz`: the property tests, for longer and from a new seed.

import { spawnSync } from "node:child_process";
import { randomInt } from "node:crypto";

const { FUZZ_RUNS = "5000", FUZZ_SEED = String(randomInt(2 ** 31)) } = process.env;
console.log(`To repeat this run: FUZZ_RUNS=${FUZZ_RUNS} FUZZ_SEED=${FUZZ_SEED} npm run fuzz`);
const args = [...process.execArgv, "--test", "--test-reporter=spec", "test/**/*.property.test.ts"];
const env = { ...process.env, FUZZ_RUNS, FUZZ_SEED };
const { status } = spawnSync(process.execPath, args, { stdio: "inherit", env });
process.exit(status ?? 1);
