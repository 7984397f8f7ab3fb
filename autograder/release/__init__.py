"""What students are given: the pack and the student edition, checked for leaks."""
