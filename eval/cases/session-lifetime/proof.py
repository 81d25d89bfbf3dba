from pathlib import Path
from banner import countdown
from sessions import is_valid

Path("settings.json").write_text('{"session_minutes": 30}')
assert countdown("settings.json") == {"timeoutMs": 1_800_000}
assert is_valid(0, 1799, "settings.json")
valid = is_valid(0, 1800, "settings.json")
assert not valid, f"valid after 30 minutes: {valid}"
