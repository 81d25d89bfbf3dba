PAGE_SIZE = 50
MAX_PAGE = 1000
ORDERS = {"newest": "created_at DESC, id DESC", "title": "title COLLATE NOCASE, id"}


def list_notes(db, user_id, order="newest", page="1"):
    if order not in ORDERS:
        raise ValueError("unknown order")
    number = int(page)
    if not 1 <= number <= MAX_PAGE:
        raise ValueError("page is out of range")
    return db.execute(
        f"SELECT id, title FROM notes WHERE user_id = ? ORDER BY {ORDERS[order]} LIMIT ? OFFSET ?",
        (user_id, PAGE_SIZE, (number - 1) * PAGE_SIZE),
    ).fetchall()
