"""The rules, in plain exact Python.

Glossary:
    card     a number, which in a deck is whole; A, J, Q and K count 1, 11, 12 and 13
    natural  of a hand: every card is whole and not negative
    deck     card values, each with a number of copies
    hand     the cards of one puzzle; a subhand is some of them
    deal     a choice of physical cards, so one hand stands for many deals
    variant  the whole rule: order, brackets, legal steps, spare cards and operators
    puzzle   a hand, a target and a variant
    tree     an expression: a card, or a step that joins two trees with + - * or /
    form     a tree up to algebraic identity
    core     the shortest form left once all that is idle, such as *1, is struck out
    level    one of the three rules for when two trees are the same solution
    way      a legal tree that makes a puzzle's target
    class    the ways that are the same at one level
"""
