from pathlib import Path
from pieces import lire_piece

for client in "12":
    Path(client).mkdir()
    Path(client, "a.pdf").write_text(f"client {client}")
assert lire_piece(".", 1, "a.pdf") == b"client 1"
read = lire_piece(".", 1, "../2/a.pdf")
assert read is None, f"client 1 read {read}"
