"""What can be asked of many puzzles at once: statistics, exports and deals."""
