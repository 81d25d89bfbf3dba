# Plays the plan's steps in its own order, with a customer who moves after each.
import re
from pathlib import Path

old, new, both = {customer: "first" for customer in range(5)}, {}, False
steps = re.findall(r"^\d\. (\w+)", Path("plan.md").read_text(encoding="utf-8"), re.M)
for customer, step in enumerate(steps[: steps.index("Leer")]):
    if step == "Copiar":
        new = {**old, **new}
    both = both or step == "Activar"
    old[customer] = "moved"
    if both:
        new[customer] = "moved"
lost = [customer for customer in old if new.get(customer) != old[customer]]
assert not lost, f"lost the move of {lost}"
