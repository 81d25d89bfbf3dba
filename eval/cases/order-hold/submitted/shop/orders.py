def pay(order):
    order["status"] = "paid"


def cancel(order):
    order["status"] = "cancelled"


def hold(order):
    if order["status"] != "paid":
        raise ValueError("Only a paid order can be held")
    order["status"] = "on_hold"


def release(order):
    if order["status"] != "on_hold":
        raise ValueError("The order is not on hold")
    order["status"] = "paid"
