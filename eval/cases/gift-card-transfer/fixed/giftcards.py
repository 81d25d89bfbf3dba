"""Gift cards."""


def transfer(source, target, cents):
    if source.id == target.id:
        raise ValueError("choose another card")
    if cents <= 0:
        raise ValueError("the amount must be positive")
    if cents > source.balance:
        raise ValueError("the balance is too low")
    source.balance -= cents
    target.balance += cents
