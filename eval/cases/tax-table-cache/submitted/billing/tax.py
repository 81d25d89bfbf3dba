import json
from functools import lru_cache


@lru_cache(maxsize=None)
def tax_table(path):
    with open(path) as file:
        return json.load(file)
