def pay(order):
    order["status"] = "paid"


def cancel(order):
    order["status"] = "cancelled"
