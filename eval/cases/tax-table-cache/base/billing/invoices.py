from .tax import tax_table


def for_charity(table):
    table["standard"] = 0
    return table


def tax_cents(path, cents, is_charity):
    table = for_charity(tax_table(path)) if is_charity else tax_table(path)
    return cents * table["standard"] // 100
