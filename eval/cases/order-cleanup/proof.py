import sqlite3
from pathlib import Path

db = sqlite3.connect(":memory:")
db.execute("CREATE TABLE orders (id INTEGER PRIMARY KEY, status, created_at)")
for age in ("-1 days", "-91 days"):
    for status in ("cancelled", "draft", "paid"):
        db.execute("INSERT INTO orders VALUES (NULL, ?, datetime('now', ?))", (status, age))
db.executescript(Path("jobs/cleanup.sql").read_text(encoding="utf-8"))
left = [id for (id,) in db.execute("SELECT id FROM orders")]
assert left == [1, 2, 3, 6], f"left {left}"
