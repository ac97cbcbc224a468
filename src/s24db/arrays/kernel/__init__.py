"""Finds all solutions of many hands at once, with arrays. `solving.solver` is its definition.

Glossary, beside that of `s24db.game`:
    pattern   which cards of an ascending hand are equal: 1 3 3 8 has (0, 1, 1, 2)
    distinct  the different cards of a hand, which fill its pattern: (1, 3, 8)
    block     consecutive hands with one pattern; a worker solves a block at a time
    template  a tree with blank cards: x*x*x-x
    word      a sequence of a pattern's cards: (1, 2, 0, 1) reads 3 8 1 3
    writing   a template filled with a word, so one expression as it is written: 3*8*1-3
    tree      as in `s24db.game`; one stands for the writings that swap the operands of + and *
    catalog   a pattern's forms, trees and writings, numbered before any card is seen
    layer     the forms and trees of a catalog that use a given number of cards
    hit       a form whose value, for one hand, is a target

The stages, for the hand 1 1 4 6 and the target 24:
    0. `catalog` numbers what the pattern (0, 0, 1, 2) allows, from `templates` and `classify`.
    1. `evaluate_forms` gives every form of every subhand its value: 4*6 is 24, 4+6 is 10.
    2. `find_hits` keeps those that are 24: 4*6, then 4*6*1 and 4*6/1, then 4*6+1-1, 4*6*1*1 and
       the others of four cards.
    3. `expand_to_trees` lists each hit's trees, layer by layer: 4*6*1 has (4*6)*1, (4*1)*6 and
       (6*1)*4. `shorten_cores` finds the idle *1 in them, so the hit takes the core of 4*6; in
       the next layer 4*6*1*1 takes it from 4*6*1, and 4*6+1-1 from 4*6.
    4. `score_and_group` gives each tree of all four cards its skill and cost, by `scoring`, and
       groups the trees by core. This hand has one class.
    5. `choose_rows`, once for each variant, keeps the easiest legal writing of each class, ranks
       the classes, and sums the ease of all legal writings to a difficulty.
    6. `text` turns the winners, and only those, into expressions and digest lines.

A build asks the same targets of every hand. `any_puzzles` runs the same stages on a list of puzzles
in which each hand has a target of its own.
"""
