"""What an instructor runs a course with: its folder, the exchange, the gradebook, LMS files."""
