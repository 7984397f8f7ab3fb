# The choice is gone in the next run.
# Says: nothing was saved
def change_setting(settings, name, value):
    """Change one setting."""
    settings[name] = value
