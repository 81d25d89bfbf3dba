def to_ship(orders):
    return [order["id"] for order in orders if order["status"] == "paid"]
