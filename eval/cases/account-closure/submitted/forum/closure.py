def close_account(db, member_id):
    with db:
        db.execute("DELETE FROM sessions WHERE member_id = ?", (member_id,))
        db.execute("DELETE FROM posts WHERE author_id = ?", (member_id,))
        db.execute("DELETE FROM members WHERE id = ?", (member_id,))
