import json


def session_lifetime(path):
    """How long a session lasts, in seconds."""
    with open(path) as file:
        return json.load(file)["session_minutes"] * 60
