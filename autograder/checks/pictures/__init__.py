"""What a window shows as a person sees it: its figures, matchers for them, and comparisons."""
