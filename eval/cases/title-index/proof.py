from wiki.load import load

catalogue = load([("Home", "first"), ("Home", "second")])
assert catalogue.find("Home").body == "first"
assert catalogue.find("Absent") is None
