from db.connect import connect
from profiles import save

db = connect()
save(db, 1, "old")
db.execute("INSERT INTO addresses VALUES (1, 'High Street')")
save(db, 1, "new")
assert db.execute("SELECT name FROM profiles").fetchall() == [("new",)]
left = db.execute("SELECT count(*) FROM addresses").fetchone()[0]
assert left == 1, f"addresses left: {left}"
