export async function withdraw(db, walletId, cents) {
  if (!Number.isSafeInteger(cents) || cents <= 0) throw new RangeError("cents must be a positive integer");
  const { rows } = await db.query("SELECT id FROM wallets WHERE id = $1", [walletId]);
  if (rows.length === 0) return { ok: false, reason: "unknown wallet" };
  const { rowCount } = await db.query(
    "UPDATE wallets SET balance = balance - $2 WHERE id = $1 AND balance >= $2",
    [walletId, cents],
  );
  return rowCount === 1 ? { ok: true } : { ok: false, reason: "insufficient funds" };
}
