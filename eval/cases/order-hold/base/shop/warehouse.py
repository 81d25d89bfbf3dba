NOT_FOR_PICKING = ("unpaid", "cancelled", "shipped")


def to_ship(orders):
    return [order["id"] for order in orders if order["status"] not in NOT_FOR_PICKING]
