def save(db, profile_id, name):
    with db:
        if db.execute("SELECT 1 FROM profiles WHERE id = ?", (profile_id,)).fetchone():
            db.execute("UPDATE profiles SET name = ? WHERE id = ?", (name, profile_id))
        else:
            db.execute("INSERT INTO profiles (id, name) VALUES (?, ?)", (profile_id, name))
