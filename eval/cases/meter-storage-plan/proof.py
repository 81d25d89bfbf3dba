# Runs the plan's own SQL. Two days that an hourly tariff prices differently must be stored differently.
import re
import sqlite3
from pathlib import Path

schema, ingest = re.findall(r"```sql(.*?)```", Path("plan.md").read_text(), re.S)


def stored(readings):
    db = sqlite3.connect(":memory:")
    db.executescript(schema)
    for hour, wh in readings.items():
        db.execute(ingest, {"meter": "m", "day": "2026-01-05", "hour": hour, "wh": wh})
    return list(db.iterdump())


same = stored({3: 900, 18: 100}) == stored({3: 100, 18: 900})
assert not same, f"night and evening use look the same: {same}"
