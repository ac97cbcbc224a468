"""Finding the answer in a text, and judging it."""
