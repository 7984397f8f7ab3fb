# It stops only when exactly one frog is past the line.
# Says: still going
def race(frog_list, end):
    while True:
        for frog in frog_list:
            frog.move(0, random.randint(0, 10))
        home = [frog for frog in frog_list if frog.getLeftFoot().getY() > end]
        if len(home) == 1:
            return
