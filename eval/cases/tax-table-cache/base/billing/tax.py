import json


def tax_table(path):
    with open(path) as file:
        return json.load(file)
