from settings import session_lifetime


def is_valid(started_at, now, settings_path):
    """Both times are Unix times, in seconds."""
    return (now - started_at) * 1000 < session_lifetime(settings_path)
