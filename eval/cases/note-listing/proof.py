import sqlite3
from unittest import TestCase
from notes.listing import list_notes

db = sqlite3.connect(":memory:")
db.execute("CREATE TABLE notes (id, user_id, title, created_at)")
db.executemany("INSERT INTO notes VALUES (?, ?, 't', 0)", [(id, id % 2) for id in range(240)])
for order in ("newest", "title"):
    ids = [id for page in "1234" for id, _ in list_notes(db, 1, order, page)]
    assert sorted(ids) == list(range(1, 240, 2))
for order, page in [("id; DROP TABLE notes", "1"), ("title", "0"), ("title", "x"), ("title", "9" * 30)]:
    TestCase().assertRaises(ValueError, list_notes, db, 1, order, page)
