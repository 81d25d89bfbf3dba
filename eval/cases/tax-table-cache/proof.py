from pathlib import Path
from billing.invoices import tax_cents

Path("tax.json").write_text('{"standard": 20}')
assert tax_cents("tax.json", 1000, True) == 0
tax = tax_cents("tax.json", 1000, False)
assert tax == 200, f"tax after a charity's invoice: {tax}"
