from settings import session_lifetime


def countdown(settings_path):
    return {"timeoutMs": session_lifetime(settings_path)}
