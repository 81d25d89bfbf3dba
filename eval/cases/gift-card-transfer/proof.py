from contextlib import suppress
from types import SimpleNamespace as Card
from giftcards import transfer

mine, theirs = Card(id=1, balance=100), Card(id=2, balance=400)
transfer(mine, theirs, 100)
with suppress(ValueError):
    transfer(mine, theirs, -500)
assert theirs.balance == 500, f"their card holds {theirs.balance}"
