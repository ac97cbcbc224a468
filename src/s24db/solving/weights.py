"""The fitted difficulty model. Written by scripts/fit_difficulty.py."""

# Costs in sixteenths of a bit.
STEP_WEIGHTS = {
    "multiplication": 3,
    "division": 15,
    "fraction": 38,
    "negative": 73,
    "gives_zero": -9,
    "gives_one": -34,
    "gives_tens": -10,
    "gives_divisor": -10,
    "bits_to_remember": 10,
    "equal_operands": -10,
    "odd_pair": 8,
    "adds_results": -22,
}

HAND_WEIGHTS = {
    "different_cards": 17,
    "ones": -31,
    "awkward_cards": -9,
}

# The ease at each difficulty, which is in tenths.
SCALE = {
    0: 6884937567328,
    5: 79284700738,
    20: 18801848322,
    50: 9760858353,
    100: 4455564823,
    150: 2656701688,
    200: 1969251187,
    250: 1416683330,
    300: 1143030625,
    350: 874155027,
    400: 688168204,
    450: 550404968,
    500: 431765440,
    550: 340749027,
    600: 276960201,
    650: 217418834,
    700: 159732870,
    750: 115630264,
    800: 89050288,
    850: 60889007,
    900: 36633861,
    950: 15781209,
    980: 2840079,
    995: 422180,
    1000: 17866,
}
