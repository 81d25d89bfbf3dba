import sqlite3
from pathlib import Path

db = sqlite3.connect(":memory:")
db.executescript(Path("migrations/001_products.sql").read_text())
db.executemany("INSERT INTO products VALUES (?, 'x', ?)", [(cents, cents / 100) for cents in range(1999, 20000)])
db.executescript(Path("migrations/002_price_cents.sql").read_text())
wrong = db.execute("SELECT id, price_cents FROM products WHERE id <> price_cents").fetchone()
assert wrong is None, "%d cents became %d" % wrong
