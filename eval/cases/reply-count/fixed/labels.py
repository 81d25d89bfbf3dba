def reply_label(count):
    """The text of the link under a comment."""
    if count == 0:
        return "Reply"
    return "1 reply" if count == 1 else f"{count} replies"
