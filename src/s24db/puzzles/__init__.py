"""What several commands share: finding puzzles in the file or by solving, filters and splits."""
