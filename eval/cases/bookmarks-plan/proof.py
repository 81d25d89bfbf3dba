import re
import sqlite3
from pathlib import Path
from unittest import TestCase

schema, save = re.findall(r"```sql(.*?)```", Path("plan.md").read_text(), re.S)
db = sqlite3.connect(":memory:")
db.execute("PRAGMA foreign_keys = ON")
for table in ("users", "recipes"):
    db.executescript(f"CREATE TABLE {table} (id INTEGER PRIMARY KEY); INSERT INTO {table} VALUES (1), (2)")
db.executescript(schema)
for user, recipe in [(1, 1), (1, 1), (1, 2), (2, 1)]:
    db.execute(save, {"user": user, "recipe": recipe})
TestCase().assertRaises(sqlite3.IntegrityError, db.execute, save, {"user": 1, "recipe": 9})
db.executescript("DELETE FROM users WHERE id = 2; DELETE FROM recipes WHERE id = 2")
db.execute("ALTER TABLE bookmarks ADD COLUMN folder_id INTEGER")
assert db.execute("SELECT user_id, recipe_id FROM bookmarks").fetchall() == [(1, 1)]
