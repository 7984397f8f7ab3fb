# Says: Check the text before you convert it
def options_problem(size, pace, food_count):
    # Converts before it knows that the text is a number.
    if not 6 <= int(size) <= 40:
        return "Bad size"
    if not 2 <= int(pace) <= 15:
        return "Bad pace"
    if not 1 <= int(food_count) <= 10:
        return "Bad food"
    return ""
