import sqlite3
from pathlib import Path

db = sqlite3.connect(":memory:")
db.executescript(Path("migrations/001_articles.sql").read_text())
db.execute("INSERT INTO articles VALUES (1, 'a', 0), (2, 'b', 1)")
db.executescript(Path("migrations/002_status.sql").read_text())
db.execute("INSERT INTO articles (title) VALUES ('c')")
db.execute("INSERT OR IGNORE INTO articles VALUES (4, 'd', 'other')")
assert db.execute("SELECT * FROM articles").fetchall() == [(1, "a", "draft"), (2, "b", "published"), (3, "c", "draft")]
