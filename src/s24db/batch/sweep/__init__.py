"""`solving.reach` for many targets at once: its whole arithmetic, on arrays.

Each subhand gets a table of its values, with one way to make each, and hands share the tables
(`tables`). A hand is swept from its fewest cards up, until no target is open (`sweeping`).
Expressions are held as integers, and only winners become text (`packed`). The winner for a target
does not depend on which other targets are asked for.
"""
