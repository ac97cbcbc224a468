"""The game page: its tables, its ladder, and the call that writes it."""
