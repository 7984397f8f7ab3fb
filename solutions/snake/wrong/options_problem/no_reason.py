# Says: its own message
def options_problem(size, pace, food_count):
    # One message names everything, so it gives no reason.
    rules = [("size", size, 6, 40), ("pace", pace, 2, 15), ("food", food_count, 1, 10)]
    for name, text, lowest, highest in rules:
        try:
            number = int(text)
        except ValueError:
            return f"The {name} must be a whole number, such as {lowest}."
        if number < lowest or number > highest:
            return "Bad size, pace or food."
    return ""
