# Each frog is compared with the one before, not with the leader.
# Says: I expected the result to be
def winner(frog_list):
    """Find."""
    leader = 1
    for index in range(1, 4):
        if frog_list[index].getCenter().getY() > frog_list[index - 1].getCenter().getY():
            leader = index + 1
    return leader
