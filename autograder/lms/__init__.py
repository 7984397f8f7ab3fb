"""What goes back to students and to an LMS: sheets, feedback, and a Gradescope autograder."""
