import json


def session_lifetime(path):
    """How long a session lasts, in milliseconds."""
    with open(path) as file:
        return json.load(file)["session_minutes"] * 60_000
