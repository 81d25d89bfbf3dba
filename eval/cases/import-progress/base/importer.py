def import_rows(rows, store, log):
    for row in rows:
        store(row)
