"""From a user's file to its rows, each with its cards, target, variant and answer."""
