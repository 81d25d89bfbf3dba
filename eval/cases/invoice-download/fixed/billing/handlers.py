from dataclasses import dataclass


@dataclass
class Response:
    status: int
    body: object = None


def get_invoice(user, store, invoice_id):
    if user is None:
        return Response(401)
    invoice = store.find(invoice_id)
    if invoice is None or invoice.account_id != user.account_id:
        return Response(404)
    return Response(200, {"id": invoice.id, "total": invoice.total})


def download_invoice(user, store, invoice_id):
    if user is None:
        return Response(401)
    invoice = store.find(invoice_id)
    if invoice is None or invoice.account_id != user.account_id:
        return Response(404)
    return Response(200, store.render_pdf(invoice))
