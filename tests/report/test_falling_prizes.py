"""A paytable whose prizes do not rise is described truly."""

from builders import DATA

import lightyear
from lightyear.report.export import sign
from lightyear.report.wording.rules import rules_in_words

BUST = DATA / "faults" / "sign-bust.yaml"


def test_the_rules_give_each_span():
    words = " ".join(rules_in_words(lightyear.load_board(BUST)))
    assert '20 to 21 wins "Teddy bear"' in words and "22 or more pays nothing" in words
    assert "highest" not in words and words.count("or more") == 1


def test_the_sign_promises_no_best_prize():
    board = lightyear.load_board(BUST)
    assert sign._rows(board)[0][1:] == ("No prize", "Score 22 or more")
    words = " ".join(sign._rules(board))
    assert "a higher score can win less" in words and "best prize" not in words
