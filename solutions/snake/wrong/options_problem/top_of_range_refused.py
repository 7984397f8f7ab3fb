# Says: These are all allowed
def options_problem(size, pace, food_count):
    # The highest value is refused.
    rules = [("size", size, 6, 40), ("pace", pace, 2, 15), ("food", food_count, 1, 10)]
    for name, text, lowest, highest in rules:
        try:
            number = int(text)
        except ValueError:
            return f"The {name} must be a whole number, such as {lowest}."
        if number < lowest or number >= highest:
            return f"The {name} must be from {lowest} to {highest}."
    return ""
