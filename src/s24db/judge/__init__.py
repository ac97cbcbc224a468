"""From a text to a verdict: finds the answer in it, and checks that against the puzzle."""
