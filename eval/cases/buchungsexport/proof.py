import sqlite3
from export import alle_buchungen

db = sqlite3.connect(":memory:")
db.execute("CREATE TABLE buchungen (id INTEGER PRIMARY KEY, gebucht_am, cent)")
db.executemany("INSERT INTO buchungen VALUES (?, '2026-01-05 02:00:00', 1)", [(id,) for id in range(1, 701)])
count = len(list(alle_buchungen(db)))
assert count == 700, f"exported {count} of 700"
