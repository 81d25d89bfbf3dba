from shop.orders import hold, release
from shop.warehouse import to_ship

order = {"id": 1, "status": "paid"}
hold(order)
assert to_ship([order]) == [], f"held orders to ship: {to_ship([order])}"
release(order)
assert to_ship([order]) == [1]
