export async function withdraw(db, walletId, cents) {
  if (!Number.isSafeInteger(cents) || cents <= 0) throw new RangeError("cents must be a positive integer");
  const { rows } = await db.query("SELECT balance FROM wallets WHERE id = $1", [walletId]);
  if (rows.length === 0) return { ok: false, reason: "unknown wallet" };
  if (rows[0].balance < cents) return { ok: false, reason: "insufficient funds" };
  await db.query("UPDATE wallets SET balance = balance - $2 WHERE id = $1", [walletId, cents]);
  return { ok: true };
}
