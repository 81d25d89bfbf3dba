from types import SimpleNamespace as Record
from billing.handlers import download_invoice

store = Record(find=lambda id: Record(id=id, account_id=1), render_pdf=lambda invoice: b"%PDF")
assert download_invoice(Record(account_id=1), store, 7).status == 200
status = download_invoice(Record(account_id=2), store, 7).status
assert status == 404, f"a stranger got {status}"
