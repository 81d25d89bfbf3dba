def import_rows(rows, store, log):
    for number, row in enumerate(rows):
        store(row)
        log(f"Imported row {number} of {len(rows)}")
