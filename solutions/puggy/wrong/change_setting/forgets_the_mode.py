# Says: 'mode' should be 'classic'
def change_setting(settings, name, value):
    # One of the three settings has no branch.
    if name == "difficulty":
        settings["difficulty"] = value
    elif name == "window":
        settings["window"] = value
    storage.write_settings(settings)
