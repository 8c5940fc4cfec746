from builders import build

from lightyear.analysis.rounding import money, percent
from lightyear.report.wording.rules import rules_in_words


def test_large_estimates_show_only_the_digits_that_they_have_earned():
    assert money(build(), 315_781.0, 17_000) == "$316,000"
    assert percent(-157_889.25, 8_600) == "-15,800,000%"
    assert percent(0.791, 0.012) == "79.1%"
    assert money(build(), 42.0, 1e6) == "$42"


def test_the_rules_mention_slots_that_are_a_miss():
    board = build(slots=[{"shape": "circle", "diameter": 9, "at": [0, 50], "outcome": "miss"}])
    assert "or a miss slot (1 slot)" in rules_in_words(board)[1]
