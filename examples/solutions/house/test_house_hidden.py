import test_house as public

from autograder.checks import more_inputs

NARROW = {"plan": [(0.35, 0.3), (0.85, 0.8), (0.75, 0.5), (0.5, 0.45), (0.7, 0.15)]}

test_narrow_frame = more_inputs(public.test_the_frame, NARROW)
test_narrow_door = more_inputs(public.test_the_door, NARROW)
test_narrow_window = more_inputs(public.test_the_window, NARROW)
test_narrow_roof = more_inputs(public.test_the_roof, NARROW)
