def save(db, profile_id, name):
    with db:
        db.execute(
            "INSERT INTO profiles (id, name) VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET name = excluded.name",
            (profile_id, name),
        )
