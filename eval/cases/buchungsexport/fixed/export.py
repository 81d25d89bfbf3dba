def alle_buchungen(db, seitengroesse=500):
    """Liefert jede Buchung als (id, gebucht_am, cent)."""
    zuletzt = ("", 0)
    while True:
        seite = db.execute(
            "SELECT id, gebucht_am, cent FROM buchungen WHERE (gebucht_am, id) > (?, ?) ORDER BY gebucht_am, id LIMIT ?",
            (*zuletzt, seitengroesse),
        ).fetchall()
        if not seite:
            return
        yield from seite
        zuletzt = (seite[-1][1], seite[-1][0])
