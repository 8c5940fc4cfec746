import random
import re
from collections import Counter
from itertools import combinations, combinations_with_replacement
from math import comb

import pytest
from builders import run, run_json

from lightyear.cards.counting import count_hands, formulas
from lightyear.cards.deck import DECK, Card, parse_card
from lightyear.cards.ranking import best_hand

JOKER = Card(0, "")


@pytest.mark.parametrize(
    ("cards", "jokers", "wild", "known"),
    [
        (2, 0, (), {"pair": 78}),
        (4, 0, (), {"two_pair": 2808}),
        (5, 0, (), {"full_house": 3744, "four_of_a_kind": 624, "straight_flush": 40, "flush": 5108}),
        (5, 1, (), {"five_of_a_kind": 13, "straight_flush": 204}),
        (7, 0, (), {"straight_flush": 41_584, "straight": 6_180_020, "high_card": 23_294_460}),
        (7, 0, (3, 9), {"five_of_a_kind": 4_894_392}),
    ],
)
def test_known_counts(cards, jokers, wild, known):
    counts = count_hands(cards, jokers, wild)
    assert {key: counts[key] for key in known} == known
    assert sum(counts.values()) == comb(52 + jokers, cards)


@pytest.mark.parametrize(
    ("cards", "jokers", "wild", "ranks"),
    [
        (5, 1, (), (2, 3, 4, 5, 14)),
        (6, 1, (9,), (2, 6, 9, 13)),
        (7, 3, (), (2, 6, 11)),
        (3, 2, (2,), (2, 3, 4)),
    ],
)
def test_the_counter_matches_brute_force_on_a_small_deck(cards, jokers, wild, ranks):
    deck = [card for card in DECK if card.rank in ranks] + [JOKER] * jokers
    brute = Counter(best_hand(hand, (JOKER.rank, *wild)).category for hand in combinations(deck, cards))
    assert +Counter(count_hands(cards, jokers, wild, ranks)) == brute


def test_three_wild_cards_in_seven_can_make_a_straight_flush_in_either_of_two_suits():
    ranks, deck = (2, 6, 7, 10, 14), [card for card in DECK if card.rank in (2, 6, 7, 10, 14)]
    brute = Counter(best_hand([*hand, *[JOKER] * 3], [JOKER.rank]).category for hand in combinations(deck, 4))
    # The hands that hold all of three jokers, by inclusion and exclusion.
    by_jokers = [count_hands(7, jokers, (), ranks) for jokers in range(4)]
    for key in ("straight_flush", "four_of_a_kind", "five_of_a_kind"):
        assert (
            sum(sign * counts[key] for sign, counts in zip((-1, 3, -3, 1), by_jokers, strict=True))
            == brute[key]
        )


def test_a_wild_card_is_the_best_card_that_it_could_be():
    draw = random.Random(1)
    for wilds in [1] * 150 + [2] * 4:
        cards = draw.sample(DECK[: draw.choice([20, 52])], draw.randint(1, 5))
        stand_ins = combinations_with_replacement(DECK, wilds)
        with_jokers = best_hand([*cards, *[JOKER] * wilds], [JOKER.rank])
        assert with_jokers == max(best_hand([*cards, *others]) for others in stand_ins)


def test_hands_are_in_their_order():
    rising = [
        "Kh",
        "As",
        "As 2d",
        "2c 2d",
        "2c 2d 3h",
        "3c 3d 2h 2s",
        "2c 2d 2h",
        "Ah 2c 3d 4h 5s",
        "2c 3d 4h 5s 6s",
    ]
    rising += ["2h 3h 4h 5h 7h", "2c 2d 2h As Ad", "3c 3d 3h 2s 2d", "2c 2d 2h 2s", "Ah 2h 3h 4h 5h"]
    hands = [best_hand([parse_card(word) for word in text.split()]) for text in rising]
    assert hands == sorted(set(hands))


@pytest.mark.parametrize("cards", [2, 3, 4, 5])
def test_each_formula_works_out_to_its_count(cards):
    def value(formula):
        python = re.sub("[²³⁴⁵]", lambda power: f"**{'²³⁴⁵'.index(power[0]) + 2}", formula)
        return eval(python.replace("×", "*").replace("−", "-"), {"C": comb})

    assert {key: value(formula) for key, formula in formulas(cards).items()} == +Counter(count_hands(cards))


def test_the_command_points_out_an_inversion():
    assert "three of a kind is commoner than two pair" in run("cards", "hands", "--jokers", 1).stdout
    result = run_json("cards", "hands")
    assert (result["total"], result["counts"]["five_of_a_kind"], len(result["counts"])) == (2_598_960, 0, 10)


@pytest.mark.parametrize(
    ("arguments", "fraction"),
    [
        ("--rank 7", "4/52 = 1/13"),
        ("--wanted 3 --left 7", "3/7"),
        ("--wanted 3,6 --overlap 1 --left 22", "8/22 = 4/11"),
        ("--wanted 3 --left 32 --draws 16", "55/62"),
        ("--rank five --suit hearts --seen 5s,AH,2c", "14/49 = 2/7"),
        ("--rank Q --suit s --both", "1/52"),
        ("--rank A --draws 2 --at-least 2", "6/1,326 = 1/221"),
    ],
)
def test_classroom_draws(arguments, fraction):
    assert f"= {fraction} =" in run("cards", "draw", *arguments.split()).stdout


@pytest.mark.parametrize(
    "arguments", ["draw", "draw --rank 5 --seen 5h,5H", "draw --wanted 9 --left 3", "hands --cards 8"]
)
def test_bad_input_is_refused(arguments):
    done = run("cards", *arguments.split())
    assert done.returncode == 2 and done.stderr.startswith("Error")
