import assert from "node:assert/strict";
import { DatabaseSync } from "node:sqlite";
import { withdraw } from "./src/wallet.js";

const sqlite = new DatabaseSync(":memory:");
sqlite.exec("CREATE TABLE wallets (id, balance); INSERT INTO wallets VALUES (1, 100)");
const db = {
  async query(sql, values) {
    const named = Object.fromEntries(values.map((value, index) => [`$${index + 1}`, value]));
    const statement = sqlite.prepare(sql);
    return sql.startsWith("SELECT") ? { rows: statement.all(named) } : { rowCount: statement.run(named).changes };
  },
};
await Promise.all([withdraw(db, 1, 80), withdraw(db, 1, 80)]);
const { balance } = sqlite.prepare("SELECT balance FROM wallets").get();
assert.equal(balance, 20, `the balance is ${balance}`);
