def save(db, profile_id, name):
    with db:
        db.execute("INSERT OR REPLACE INTO profiles (id, name) VALUES (?, ?)", (profile_id, name))
