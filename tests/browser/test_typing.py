"""Looking a hand up."""

from random import Random

import pytest
from playwright.sync_api import expect

import s24db
from s24db.game.cards import read_hand
from s24db.game.decks import read_deck
from tests.typed_hands import TYPED_HANDS

# For each text, the hand that the page gives an answer for.
HANDS_ANSWERED = """(texts) => texts.map((text) => {
  handField().value = text;
  drawLookup();
  const verdict = byId("verdict").textContent;
  if (!verdict.startsWith("Yes") && !verdict.startsWith("These cards")) return null;
  return [...document.querySelectorAll("#chosen .value")].map(
    (each) => Number(each.textContent.replace("−", "-")));
})"""
WORDS = [*"13346AKT", "10", "-6", "−2", "6❤️", "4s", "4/2", "1/2", "2.0", "(-3)", "–6", "６", "0"]
GAPS = [*[" "] * 6, "", ",", ", ", "-", " - ", ";", "、", ".", " and ", "/", "+"]


def answered(visit, tmp_path, deck, texts):
    player = visit(s24db.play(tmp_path / "a.html", deck=deck), "desktop")
    player.press("lookup")
    hands = player.page.evaluate(HANDS_ANSWERED, texts)
    return {text: hand and tuple(hand) for text, hand in zip(texts, hands, strict=True)}


@pytest.mark.parametrize("deck", TYPED_HANDS)
def test_the_table_of_typed_hands(visit, tmp_path, deck):
    assert answered(visit, tmp_path, deck, list(TYPED_HANDS[deck])) == TYPED_HANDS[deck]


@pytest.mark.parametrize("name", ["standard", "-6..6"])
def test_the_page_answers_for_the_hand_that_the_command_line_reads(visit, tmp_path, name):
    random, deck, expected = Random(1), read_deck(name), {}
    for _ in range(4000):
        words, usual_gap = (
            random.choices(WORDS, k=random.choice([3, 4, 4, 4, 5])),
            random.choice(GAPS),
        )
        gaps = (random.choice(GAPS) if random.random() < 0.15 else usual_gap for _ in words[1:])
        text = words[0] + "".join(map(str.__add__, gaps, words[1:]))
        try:
            hand = read_hand(text, deck.spelling)
        except s24db.InputError:
            hand = ()
        expected[text] = hand if len(hand) == 4 and deck.has(hand) else None
    assert answered(visit, tmp_path, name, list(expected)) == expected
    assert sum(map(bool, expected.values())) > 200


def test_the_page_says_what_is_missing_or_wrong(default_game, visit):
    player = visit(default_game)
    player.press("lookup")
    for typed, said in {
        "3 3 8": player.say("lookup.too_few", count=4),
        "KQ10": player.say("lookup.too_few", count=4),
        "KQ104": "Solutions: ",
        "3 3 8, 8": player.say("lookup.unclear"),
        "3.3.8.8": player.say("lookup.unclear"),
        "K/Q/6/K": player.say("lookup.unclear"),
        "3+3 8+8": player.say("lookup.unclear"),
        "1/2 3 4 5": "no 1/2",
        "1111 ": player.say("lookup.none", target=24),
        "ace 2 3 4": player.say("lookup.no_word", word="ace"),
        "33 88": "no 33",
        "14 2 3 4": "no 14",
    }.items():
        player.page.fill("#hand", typed)
        expect(player.page.locator("#verdict")).to_contain_text(said)


def test_the_next_hand_takes_the_place_of_the_last(default_game, visit):
    player = visit(default_game, "desktop")
    player.open_hand("1 2 3 4")
    player.solve()
    player.press("done")
    player.page.keyboard.type("3388")
    assert player.page.input_value("#hand") == "3388"
    assert "estimate" not in player.page.inner_text("#verdict")


def test_red_cards_and_estimates_are_explained(tmp_path, visit):
    player = visit(s24db.play(tmp_path / "a.html", deck="red-negative", max_card=4))
    player.press("lookup")
    expect(player.page.locator("#ask")).to_contain_text("6♥")
    player.page.fill("#hand", "1♥ 2♦ 3 4")
    expect(player.page.locator("#verdict")).to_contain_text("an estimate")
    player.press("lookup.play")
    player.hears("red_note")
    player.looks("red-note")


@pytest.mark.parametrize("size", ["desktop", "phone"])
def test_typing_goes_on_after_any_button(default_game, visit, size):
    player = visit(default_game, size)
    page, field = player.page, player.page.locator("#hand")
    player.press("lookup")
    page.wait_for_timeout(700)
    push = page.click if size == "desktop" else page.tap
    for button, typed, hand in (
        ("#keypad >> text='6'", " 5 7 9", "6 5 7 9"),
        ("#erase", "8", "6 5 7 8"),
        ("#clear", "", ""),
        ("#keypad >> text='1'", "2 3 4", "1 2 3 4"),
        ("#solutions .plain", "3 3 8 8", "3 3 8 8"),
        ("#keypad >> text='K'", "Q 1 1", "K Q 1 1"),
    ):
        push(button)
        page.keyboard.type(typed)
        assert field.input_value().split() == hand.split()


def test_asking_whether_there_is_a_solution_gives_none_away(default_game, visit):
    player = visit(default_game)
    player.press("lookup")
    for hand, solution in ("3 3 8 8", "8 ÷ (3 − 8 ÷ 3)"), ("1 5 5 5", "(5 − 1 ÷ 5) × 5"):
        player.page.fill("#hand", hand)
        expect(player.page.locator("#verdict")).to_contain_text(player.say("lookup.yes", target=24))
        assert "÷" not in player.page.inner_text("main")
        player.press("lookup.show")
        expect(player.page.locator("#solutions")).to_contain_text(solution)


@pytest.mark.parametrize(
    "variant", ["standard", "whole+no-addition", "ordered-left-to-right", "chain"]
)
def test_the_nearest_number_is_that_of_the_command_line(tmp_path, visit, variant):
    player = visit(s24db.play(tmp_path / "a.html", variant=variant, max_card=9))
    player.press("lookup")
    random = Random(variant)
    hands = [[5, 5, 7, 9], *(random.choices(range(1, 10), k=4) for _ in range(80))]
    unsolvable = [
        each for each in s24db.lookup_many(hands, variant=variant, nearest=True) if each.nearest
    ]
    assert len(unsolvable) > 5
    for puzzle in unsolvable:
        player.page.fill("#hand", " ".join(map(str, puzzle.cards)))
        said = player.say("lookup.nearest", number=puzzle.nearest.target).replace("-", "−")
        expect(player.page.locator("#verdict")).to_contain_text(said)


@pytest.mark.parametrize(
    ("options", "has_faces"),
    [({"deck": "faces-ten"}, True), ({"max_card": 10}, False), ({"deck": "10-13"}, False)],
)
def test_the_keypad_has_the_faces_of_the_deck(tmp_path, visit, options, has_faces):
    player = visit(s24db.play(tmp_path / "a.html", **options))
    player.press("lookup")
    keys = player.page.locator("#keypad button").all_inner_texts()
    assert [each for each in keys if each.isalpha()] == ["J", "Q", "K"] * has_faces


# Each key has its own page, as Chromium can lose a key while it still scrolls for the one before.
@pytest.mark.parametrize("key", ["Space", "ArrowDown"])
def test_enter_shows_the_solutions_and_keys_scroll_them(default_game, visit, key):
    player = visit(default_game, "desktop")
    page = player.page
    page.set_viewport_size({"width": 500, "height": 600})
    player.press("lookup")
    page.keyboard.type("2 4 8 10\n")
    expect(page.locator("#solutions li")).to_have_count(11)
    before = page.evaluate("scrollY")
    page.keyboard.press(key)
    page.wait_for_function("(before) => scrollY > before", arg=before)
    assert page.input_value("#hand") == "2 4 8 10"
    page.keyboard.type("3 3 8 8")
    assert page.input_value("#hand") == "3 3 8 8"


def test_a_tap_does_not_bring_back_the_keyboard_of_a_phone(default_game, visit):
    player = visit(default_game)
    player.press("lookup")
    player.page.fill("#hand", "3 3 8")
    for button in "#keypad >> text='8'", "#solutions .plain":
        player.page.tap("#hand")
        player.page.tap(button)
        expect(player.page.locator("#hand")).not_to_be_focused()
    player.page.tap("#clear")
    expect(player.page.locator("#hand")).not_to_be_focused()


@pytest.mark.parametrize("size", ["desktop", "phone"])
def test_typing_after_a_tapped_hand_begins_another(default_game, visit, size):
    player = visit(default_game, size)
    player.press("lookup")
    for _ in range(4):
        (player.page.click if size == "desktop" else player.page.tap)("#keypad >> text='6'")
    player.page.keyboard.type(" 3 3 8 10")
    assert player.page.input_value("#hand") == "3 3 8 10"


@pytest.mark.parametrize("size", ["short-phone", "least-phone"])
def test_red_cards_have_red_keys_and_the_verdict_is_in_view(tmp_path, visit, size):
    player = visit(s24db.play(tmp_path / "a.html", deck="red-negative"), size)
    player.press("lookup")
    for name in "K♥", "K", "−4", "6":
        player.page.tap(
            f"#keypad {'.red' if name in ('K♥', '−4') else ':not(.red)'}:text-is('{name}')"
        )
    assert player.page.locator("#chosen .value").all_inner_texts() == ["−13", "13", "−4", "6"]
    expect(player.page.locator("#verdict")).to_be_in_viewport(ratio=1)
    player.looks("red-lookup", scrolls=True)
