"""Every output on boards with a paytable, labels, multipliers, a retry limit, a line and rails."""

import io
import math
from types import SimpleNamespace

import numpy as np
import pytest
from builders import build

from lightyear.analysis.odds import odds_by_area
from lightyear.analysis.par_sheet import par_sheet
from lightyear.analysis.shots.traps import Traps
from lightyear.analysis.shots.warnings import player_warnings
from lightyear.analysis.write_up import Method
from lightyear.payout.policy import Policy, Steps
from lightyear.physics.endings import STOPPED
from lightyear.physics.launches import WOBBLES, Aim
from lightyear.report.export.paper import Paper
from lightyear.report.export.plan import plan_of
from lightyear.report.export.sign import draw_sign
from lightyear.report.export.tally_sheet import draw_tally_sheet
from lightyear.report.page.tables import payout_table, return_table
from lightyear.report.picture import save_board_picture
from lightyear.report.skill_charts import shown_axes
from lightyear.report.terminal.odds import show_odds
from lightyear.report.wording.aims import aims_by_turn, aims_in_words, what_aim_follows, wobble_text
from lightyear.report.wording.rules import rules_in_words

TEDDY = "[b]Teddy</b> $x$"
DROP = {"at": [-20, 60], "to": [20, 60], "angle": 180, "speed": 0}


def quarters(*names):
    """Each is a quarter of the table, along its lower half and then its upper left."""
    places = ([-50, -50], [50, -50], [-50, 50])
    return [
        {"shape": "rectangle", "width": 100, "height": 100, "at": at, "outcome": name}
        for name, at in zip(names, places, strict=False)
    ]


def points():
    """By area, two tens come up in 1 game of 16, and one ten in 6."""
    paytable = [{"from": 20, "prize": 7.25, "label": TEDDY}, {"from": 10, "prize": 1}]
    rules = {"stake": 2, "turns": 2, "paytable": paytable}
    return build(slots=quarters(10), rules=rules, launcher=DROP, table={"tilt": 10})


def toys(limit=2):
    return build(
        slots=quarters(7.25, "again", "double"),
        launcher={"at": [20, 60], "to": [50, 20], "angle": [0, 90], "speed": [50, 90]},
        rules={"stake": 2, "turns": 2, "retry_limit": limit},
        outcomes={
            "7.25": {"label": TEDDY},
            "again": {"then": "retry"},
            "double": {"multiply": 2},
            "miss": {"multiply": 0},
        },
    )


def page_of(board):
    odds = odds_by_area(board)
    return SimpleNamespace(
        board=board, methods=[Method("By area", odds, par_sheet(board, odds.probabilities), None)]
    )


def test_the_rules_tell_every_key():
    words = " ".join(rules_in_words(toys(), for_players=False))
    for part in ("line 50 cm long", "doubles the", "loses all", "After 2 free retries", "the house $7.25"):
        assert part in words
    assert "kept however" not in words and "free" not in " ".join(rules_in_words(toys(limit=0)))
    assert "A total of 10 points or more pays $1." in rules_in_words(points())


def test_the_terminal_gives_each_line_its_binomial_chance(capsys):
    show_odds(points(), odds_by_area(points()), None, None, None)
    rows = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert {
        "10 10 points 25.00%",
        "under 10 nothing 56.25%",
        "10 to 19 $1 37.50%",
        f"20 or more {TEDDY} ($7.25) 6.25%",
        "Chance to win something 43.75%",
    } <= set(rows)


def test_the_page_divides_the_return_among_what_pays():
    assert [row[-1] for row in payout_table(page_of(points())).rows] == ["56.25%", "37.50%", "6.25%"]
    assert [row[-1] for row in return_table(page_of(points())).rows] == ["18.75%", f"{7.25 / 32:.2%}"]
    # With no retry, the second shot doubles or loses the first one's mean prize, each a quarter of the time.
    parts = {outcome.name: part for outcome, part in return_table(page_of(toys(limit=0))).rows}
    assert parts == {"7.25": "181.25%", "double": f"{7.25 / 32:.2%}", "miss": f"{-7.25 / 32:.2%}"}


@pytest.mark.parametrize("make", [points, toys])
def test_players_see_a_label_and_never_its_cost(make):
    board, texts = make(), []
    paper = Paper(io.BytesIO(), (210, 297), "")
    paper.text = lambda words, *_, **__: texts.append(words)
    draw_sign(paper, plan_of(board))
    assert TEDDY in texts
    assert "7.25" not in " ".join([*texts, *(label.text for label in plan_of(board).labels)])
    texts.clear()
    draw_tally_sheet(paper, plan_of(board), {each.name: 1 / len(board.outcomes) for each in board.outcomes})
    assert {str(slot + 1) for slot in range(len(board.slot_outcomes))} <= set(texts)


def test_the_cut_file_and_the_picture_hold_the_line(tmp_path):
    plan = plan_of(points())
    assert plan.launcher[0][:4] == pytest.approx((-200, 600, 200, 600))
    assert len(plan.launcher) == 5 and plan.labels[0].text == "#1 10 points"
    save_board_picture(points(), tmp_path / "a.svg")
    drawing = (tmp_path / "a.svg").read_text(encoding="utf-8")
    assert "drop line" in drawing and "20 or more: [b]Teddy&lt;/b&gt; $x$ ($7.25)" in drawing


def test_aims_name_only_what_the_player_chooses():
    drops = [Aim(180, 0, 3), Aim(180, 0, 12)]
    assert aims_by_turn(points(), drops) == ["place 3 cm in turn 1", "place 12 cm in turn 2"]
    assert (
        aims_in_words(points(), drops)
        == "drops the marble 3 cm along the line in turn 1, then 12 cm in turn 2"
    )
    assert aims_by_turn(toys(), [Aim(5, 60, 3)]) == ["5°, 60 cm/s, place 3 cm"]
    assert [wobble_text(board, WOBBLES["expert"]) for board in (points(), toys())] == ["2 mm", "1°, 4%, 2 mm"]
    one, other, by_total = Steps((), (0,)), Steps((), (1,)), Steps((5,), (0, 1))
    policies = (((one,), (other,)), ((one, other),), ((by_total, by_total),))
    assert [what_aim_follows(Policy(steps)) for steps in policies] == [
        "",
        "the retries left",
        "the total so far",
    ]


def test_the_aim_map_plots_what_makes_a_difference():
    assert shown_axes(np.ones((1, 1, 9))) == (2,) and shown_axes(np.ones((9, 1, 9))) == (0, 2)
    angle, _, place = np.indices((5, 5, 5))
    assert shown_axes(np.sin(angle) + np.cos(place)) == (0, 2)


def test_a_rail_that_holds_several_players_marbles_is_told_once():
    rail = {"shape": "rail", "points": [[-15, 55], [0, 45], [15, 55]], "thickness": 1}
    board = build(launcher=DROP, table={"tilt": 20}, obstacles=[rail])
    # A marble rests in the V where it is half the rail and its own radius from each centre line.
    height = (45 + 1.3 * math.hypot(15, 10) / 15) / 100
    fields = [("ending", int), ("time", float), ("x", float), ("y", float)]
    runs = {}
    for name, count in (("casual", 10), ("novice", 13)):
        traps = Traps(board)
        traps.add(np.array([(STOPPED, 1, 0, height)] * count, fields))
        runs[name] = SimpleNamespace(problems=traps.warnings(100))
    stuck = [each.sentence() for each in player_warnings(runs) if each.kind == "stuck"]
    assert len(stuck) == 1 and "in a corner of obstacle 1" in stuck[0] and "13% for the novice" in stuck[0]
