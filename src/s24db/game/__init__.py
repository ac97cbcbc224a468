"""The rules in plain exact Python.

Glossary:
    card     a whole number; A, J, Q and K count 1, 11, 12 and 13
    hand     the cards of one puzzle
    variant  the rule on card order and brackets
    puzzle   a hand, a target and a variant
    tree     an expression: a card, or a step that joins two trees with + - * or /
    form     a tree up to algebraic identity
    core     the shortest form left once the parts that do nothing are struck out
"""
