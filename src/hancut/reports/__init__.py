"""Shows text and results to people, in a terminal or as pages that need no other file."""
