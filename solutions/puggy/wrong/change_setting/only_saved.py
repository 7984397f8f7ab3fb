# Saves a copy, so the page does not mark the choice.
# Says: the dict `settings`
def change_setting(settings, name, value):
    """Change one setting."""
    storage.write_settings({**settings, name: value})
