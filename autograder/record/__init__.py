"""Records any program, or a whole class's, as pictures and a replay."""
