CLICKS = [(80, 270), (320, 130), (140, 190), (250, 180), (200, 40)]


def building(student):
    run = student.start_program()
    for click in CLICKS:
        run.click(click, wait=0.8)
    return run


def house(student):
    return building(student).window
