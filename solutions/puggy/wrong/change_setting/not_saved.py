# The choice is gone in the next run.
# Says: saved settings['difficulty'] to be 'hard'
def change_setting(settings, name, value):
    """Change one setting."""
    settings[name] = value
