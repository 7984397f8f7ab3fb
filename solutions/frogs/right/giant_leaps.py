# Very large moves, counted from a level start without looking at the frogs again.
def race(frog_list, end):
    """Race in a few leaps."""
    to_go = [end - frog_list[0].getLeftFoot().getY()] * 4
    while min(to_go) >= 0:
        for index in range(4):
            leap = random.randint(10, 150)
            frog_list[index].move(0, leap)
            to_go[index] -= leap
