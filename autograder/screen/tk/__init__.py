"""The classes that stand in for tkinter's. Real Tk 8.6 decides how each behaves."""
