from importer import import_rows

stored, lines = [], []
import_rows(["a", "b"], stored.append, lines.append)
assert stored == ["a", "b"]
assert lines[-1] == "Imported row 2 of 2", lines[-1]
