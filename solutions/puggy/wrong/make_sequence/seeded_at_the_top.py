# Says: Take out the call of `random.seed`
random.seed(7)


def make_sequence(length):
    # Every run of the program has the same sequences.
    return [random.randint(0, 3) for _ in range(length)]
