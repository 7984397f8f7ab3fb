# The choice is gone in the next run.
# Says: the saved settings
def change_setting(settings, name, value):
    """Change one setting."""
    settings[name] = value
