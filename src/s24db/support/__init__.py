"""What every layer may use: errors, notes, phrases, progress, signals and the pool."""
