/** Seeded and quick by default. `npm run fuzz` raises the count and picks a new seed. */
export const fuzzing = (runs: number) => ({
  numRuns: Number(process.env.FUZZ_RUNS ?? runs),
  seed: Number(process.env.FUZZ_SEED ?? 1),
});
