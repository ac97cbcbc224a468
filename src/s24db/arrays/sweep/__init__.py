"""`solving.reach` for many hands and targets at once: its whole arithmetic, on arrays.

The subhands of one size are a layer, and each has a table of its values (`layers`). A layer is made
from the smaller ones by trying every step at once (`steps`). Hands are swept from their fewest
cards up, until no target is open (`search`). Expressions are held as integers, and only winners
become text (`packed`).

The winner for a target is the first in a fixed order, so it depends neither on the other targets
nor on the other hands.
"""
