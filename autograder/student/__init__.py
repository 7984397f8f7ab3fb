"""What a student runs on their own machine."""
