"""A course: its settings and roster, the record of each lab, and the Grades that follow."""
