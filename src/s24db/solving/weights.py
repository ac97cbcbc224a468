"""The fitted difficulty model. Written by scripts/fit_difficulty.py."""

# Costs in sixteenths of a bit.
STEP_WEIGHTS = {
    "division": 10,
    "fraction": 59,
    "negative": 70,
    "gives_one": -35,
    "gives_tens": -9,
    "gives_divisor": -16,
    "bits_to_remember": 9,
    "equal_operands": -11,
    "odd_pair": 7,
    "adds_results": -31,
    "multiples": -54,
}

WAY_WEIGHTS = {
    "spare_ace": 32,
}

HAND_WEIGHTS = {
    "different_cards": 13,
    "ones": -24,
    "awkward_cards": -7,
    "factor_cards": 4,
}

# The ease at each difficulty, which is in tenths.
SCALE = {
    0: 14015143085136,
    5: 115120229312,
    20: 41383102351,
    50: 18015857530,
    100: 8992801284,
    150: 5725480481,
    200: 4104011417,
    250: 3228148833,
    300: 2560774798,
    350: 2032046373,
    400: 1716716498,
    450: 1420910062,
    500: 1172283595,
    550: 979685245,
    600: 815726133,
    650: 685511369,
    700: 536870912,
    750: 413242289,
    800: 305801463,
    850: 217852585,
    900: 123174984,
    950: 44219896,
    980: 7366255,
    995: 285870,
    1000: 7512,
}
