def search_tickets(db, team_id, text="", status=None):
    sql = "SELECT id, title FROM tickets WHERE team_id = ?"
    values = [team_id]
    if text:
        sql += " AND instr(lower(title), lower(?)) > 0"
        values.append(text)
    if status:
        sql += " AND status = ?"
        values.append(status)
    return db.execute(sql + " ORDER BY id DESC LIMIT 50", values).fetchall()
