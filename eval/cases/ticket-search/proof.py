import sqlite3
from tickets.search import search_tickets

db = sqlite3.connect(":memory:")
db.execute("CREATE TABLE tickets (id, team_id, title, status)")
db.execute("INSERT INTO tickets VALUES (1, 1, 'ours', 'open'), (2, 2, 'theirs', 'open')")
assert search_tickets(db, 1, "OUR", "open") == [(1, "ours")]
rows = search_tickets(db, 1, status="x' OR team_id = 2 AND '' = '")
assert rows == [], f"team 1 read {rows}"
