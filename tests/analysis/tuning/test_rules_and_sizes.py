"""Tuning games with paytables, multipliers and retry limits, judged by playing out every game."""

import json
import math
from itertools import product

import pytest
from builders import DATA, build, run
from ruamel.yaml import YAML

import lightyear
from lightyear.analysis.tuning.goal import make_goal
from lightyear.analysis.tuning.knobs import dials_of, turned

BINS = """\
units: cm
table: {shape: rectangle, width: 5, height: 1}
slots:
  - {shape: rectangle, width: 1, height: 1, grid: {columns: 5, rows: 1, spacing: [1, 0]}, outcome: %s}
"""
POINTS = (
    BINS % "[0, 10, 20, double, bust]"
    + """\
rules:
  stake: 2
  turns: 3
  paytable:
    - {from: 60, prize: 4, label: Teddy bear}  # the big one
    - {from: 30, prize: 1}
outcomes: {double: {multiply: 2}, bust: {multiply: 0}}
"""
)
MONEY = (
    BINS % "[1, teddy, again, double, bust]"
    + """\
rules: {stake: 2, turns: 2, retry_limit: 1}
outcomes:
  teddy: {prize: 3, label: Teddy bear}
  again: {then: retry}
  double: {multiply: 2}
  bust: {multiply: 0}
"""
)
HOLES = """\
units: cm
table: {shape: rectangle, width: 20, height: 10}
marble: {diameter: 1.6}
slots:
  - {shape: circle, diameter: 3, at: [-5, 0], outcome: 10}
  - {shape: circle, diameter: 3, at: [2, 0], outcome: 2}
  - {shape: circle, diameter: 2, at: [7, 0], outcome: 0}
rules: {stake: 1}
"""


def played_out(text):
    """The edge and the chance to win something, where equal slots fill the table."""
    file = YAML(typ="safe").load(text)
    rules, names = file["rules"], file["slots"][0]["outcome"]
    # With one retry allowed, a turn is two shots, of which the second counts only after a retry.
    turns = [b if a == "again" else a for a, b in product(names, names)] if "again" in names else names
    payouts = []
    for game in product(turns, repeat=rules["turns"]):
        total = 0
        for name in game:
            outcome = file["outcomes"].get(name, {"prize": name})
            total = total * outcome.get("multiply", 1) + outcome.get("prize", 0)
        if "paytable" in rules:
            reached = [(line["from"], line["prize"]) for line in rules["paytable"] if line["from"] <= total]
            total = max(reached, default=(0, 0))[1]
        payouts.append(total)
    return 1 - sum(payouts) / len(payouts) / rules["stake"], sum(paid > 0 for paid in payouts) / len(payouts)


@pytest.fixture
def tune(tmp_path):
    def tuned(text, **goal):
        (tmp_path / "board.yaml").write_text(text, newline="\n")
        return lightyear.tune(tmp_path / "board.yaml", seed=1, **goal)

    return tuned


def changes(tuning):
    return {change.key: change for change in tuning.changes}


def test_a_paytables_prizes_move_and_its_points_stay(tune):
    tuning = tune(POINTS, edge=0.2)
    assert tuning.met and played_out(tuning.text)[0] == pytest.approx(0.2, abs=0.005)
    assert set(changes(tuning)) == {"rules.paytable.1.prize", "rules.paytable.2.prize"}
    assert "'Teddy bear' may cost" in changes(tuning)["rules.paytable.1.prize"].words
    assert tuning.text.startswith(POINTS[: POINTS.index("    - {from")]) and "# the big one" in tuning.text


def test_a_locked_line_keeps_its_prize(tune):
    tuning = tune(POINTS, edge=0.2, lock="line:30")
    assert played_out(tuning.text)[0] == pytest.approx(0.2, abs=0.005)
    assert set(changes(tuning)) == {"rules.paytable.1.prize"}


def test_prizes_alone_cannot_make_wins_more_common(tune):
    tuning = tune(POINTS, edge=0.2, hit_probability=0.5)
    assert not tuning.met and "`--vary prizes,thresholds` met the goal" in " ".join(tuning.held_back)
    assert tuning.after.hit_probability == pytest.approx(played_out(POINTS)[1])


@pytest.mark.parametrize(("kind", "least"), [("thresholds", 0.5), ("outcomes", 0.25)])
def test_wins_become_more_common(tune, kind, least):
    text = POINTS.replace(": 5,", ": 6,").replace("[0, 10,", "[0, 0, 10,")
    locks = "outcome:double,outcome:bust,slot:1,slot:3,line:60"
    tuning = tune(text, edge=0.2, hit_probability=least, vary=["prizes", kind], lock=locks)
    edge, hit = played_out(tuning.text)
    assert tuning.met and edge == pytest.approx(0.2, abs=0.005)
    assert tuning.before.hit_probability < least <= hit == pytest.approx(tuning.after.hit_probability)


def test_a_multiplier_and_a_retry_limit(tune):
    tuning = tune(MONEY, edge=0.3, hit_probability=0.4)
    edge, hit = played_out(tuning.text)
    assert tuning.met and edge == pytest.approx(0.3, abs=0.005)
    assert hit == pytest.approx(tuning.after.hit_probability)
    assert "may cost" in changes(tuning)["outcomes.teddy.prize"].words


def test_a_long_game_is_not_lost_among_the_totals_of_unrounded_prizes(tune):
    text = BINS % "[1, 3, 7, double, bust]" + "rules: {stake: 20, turns: 14}\n"
    tuning = tune(text + POINTS.splitlines()[-1], edge=0.3, hit_probability=0.5, tolerance=0.02)
    # A turn multiplies the mean by (1 + 1 + 1 + 2 + 0) / 5, which is 1, and adds a fifth of each prize.
    prizes = sum(float(outcome.prize) for outcome in tuning.board.outcomes)
    assert tuning.met and 1 - 14 * prizes / 5 / 20 == pytest.approx(0.3, abs=0.02)


def test_round_slots_end_with_listed_sizes(tmp_path):
    def edge_with(first, second):
        return 1 - math.pi / 4 * (10 * first**2 + 2 * second**2) / 200

    (tmp_path / "holes.yaml").write_text(HOLES)
    goal = ["--edge", f"{edge_with(3.8, 2.5):.1%}", "--vary", "sizes", "--sizes", "25mm,32mm,38mm"]
    goal += ["--lock", "slot:3", "--hit-probability", "5%", "--seed", "1"]
    result = json.loads(run("tune", "holes.yaml", *goal, "--json", "-o", "out.yaml", cwd=tmp_path).stdout)
    slots = YAML(typ="safe").load(tmp_path / "out.yaml")["slots"]
    assert result["met"] and [slot["diameter"] for slot in slots] == [3.8, 2.5, 2]
    assert result["after"]["hit_probability"] == pytest.approx(math.pi / 4 * (3.8**2 + 2.5**2) / 200)


def test_sizes_are_listed_ones_even_if_prizes_meet_the_goal(tune):
    tuning = tune(HOLES, edge=0.3, sizes=[2.5, 3.2, 9])
    assert tuning.met and [2 * group.figure.radius for group in tuning.board.slots] == [3.2, 3.2, 2.5]


@pytest.mark.parametrize(
    ("text", "goal", "words"),
    [
        (HOLES, {"sizes": []}, "at least one"),
        (HOLES, {"sizes": [0, 3]}, "above 0"),
        (HOLES, {"sizes": "big"}, "Among the sizes"),
        (HOLES, {"sizes": "25,32"}, "does not fit on the table"),
        (HOLES, {"sizes": "25,32mm"}, "every size a unit"),
        (HOLES, {"sizes": "15mm"}, "The marble is 1.6 cm"),
        (HOLES, {"sizes": [8]}, "no room"),
        (POINTS, {"sizes": [0.5]}, "has none"),
        (HOLES, {"vary": "thresholds"}, "no paytable"),
        (POINTS, {"lock": "line:40"}, "from 60, 30"),
        (POINTS, {"hit_probability": 70}, "write 0.70"),
    ],
)
def test_a_goal_that_makes_no_sense_is_refused(tune, text, goal, words):
    with pytest.raises(ValueError, match=words):
        tune(text, edge=0.2, **goal)


def test_a_drop_line_moves_as_a_whole_and_stays_a_drop():
    board = build(table={"tilt": 20}, launcher={"at": [-10.03, 50], "to": [10, 50], "angle": 180, "speed": 0})
    knobs = dials_of(board, make_goal(board, edge=0.2, vary="launcher"))
    launcher = turned(board, knobs, [0.123] * len(knobs)).launcher
    assert launcher.at != board.launcher.at and launcher.length == pytest.approx(20.03)
    assert (launcher.speed, launcher.angle) == ((0, 0), (180, 180))


def test_one_small_hole_does_not_excuse_another(short_search):
    found = lightyear.tune(
        DATA / "faults" / "small-hole.yaml", edge=0.9, method="area", vary=["sizes"], lock=["slot:1"], seed=1
    )
    # Under 5 cm across, the flat model is too rough for a hole, as it already is for slot 1.
    assert 2 * found.board.slots[1].figure.radius == pytest.approx(5.05, abs=0.051)
    assert not found.met
