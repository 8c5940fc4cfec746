"""What the commands and the page tell a reader to do."""

import json
import shlex
from dataclasses import replace

import pytest
from builders import build, description, run
from scipy.stats import binom

from lightyear.analysis.night import plan_night
from lightyear.analysis.progress import SILENT
from lightyear.analysis.request import Request
from lightyear.analysis.results import AsBuilt, Cause, Change, PlayerEdge, Skill
from lightyear.analysis.stall import Stall
from lightyear.analysis.write_up import write_up
from lightyear.board.loading import open_text
from lightyear.report.page.answer import answers, lead
from lightyear.report.page.charts import _brief
from lightyear.report.page.rendering import render_page
from lightyear.report.wording.as_built import how_to_set_it_right
from lightyear.report.wording.commands import next_step
from lightyear.report.wording.night import night_rows, stall_in_words
from lightyear.report.wording.players import _how_one_wins, player_rows
from lightyear.report.wording.sentences import bidi_isolator

# Only a shaky hand strays as far as the rich hole.
SIDE_HOLE = """
units: cm
table: {shape: rectangle, width: 60, height: 100, tilt: 6}
marble: {diameter: 1.6}
launcher: {at: [0, -45], angle: [-3, 3], speed: [90, 100]}
slots:
  - {shape: circle, diameter: 16, at: [0, 10], outcome: 1}
  - {shape: circle, diameter: 10, at: [14, 0], outcome: 10}
rules: {stake: 2}
"""


def toys(label="Bear"):
    slots = [{"shape": "circle", "diameter": 9, "at": [0, 50], "outcome": "toy"}]
    return build(slots=slots, rules={"stake": 2}, outcomes={"toy": {"prize": 3, "label": label}})


@pytest.fixture(scope="module")
def side_hole():
    request = Request(seed=1, shots=4000, workers=1)
    return write_up(open_text(SIDE_HOLE, "side.yaml"), request, None, 100, None, SILENT)


@pytest.fixture
def no_charts(monkeypatch):
    """They take seconds to draw, and only the page's words are read here."""
    monkeypatch.setattr("lightyear.report.page.rendering.draw_charts", lambda study: {})


def test_a_stall_of_toys_gets_takings_outlay_and_both_results():
    night = plan_night(toys(), {"toy": 0.6, "miss": 0.4}, 100)
    stock = int(binom.ppf(0.99, 100, 0.6))
    words = " ".join(stall_in_words(toys(), Stall(100, night)))
    assert words.startswith(f"Bring {stock} × Bear.") and "$0" not in words and "change" in words
    assert f"are $200, and the prizes to bring cost ${3 * stock}." in words
    assert "make about $20.00 if it keeps the leftover" in words and f"lose about ${3 * stock - 200}" in words


@pytest.mark.parametrize("chances", [(0.6, 0.3), (0.3, 0.6)])
def test_the_advice_is_the_larger_of_the_two_nights(side_hole, chances):
    chosen, best = (plan_night(toys(), {"toy": each, "miss": 1 - each}, 100) for each in chances)
    stall = replace(side_hole.stall, physics=chosen, expert=best)
    assert stall_in_words(toys(), stall)[0].startswith(f"Bring {binom.ppf(0.99, 100, 0.6):.0f} × Bear.")


def test_a_rough_night_gives_ranges(side_hole):
    bounds = {"loss_probability_bounds": (0.1, 0.2), "cash_float_bounds": (50, 80)}
    night = replace(side_hole.stall.area, **bounds)
    assert [row[1] for row in night_rows(side_hole.board, [night])[-2:]] == ["10% to 20%", "$50 to $80"]
    words = " ".join(stall_in_words(side_hole.board, Stall(100, night)))
    assert "Bring a float of $50 to $80" in words and "too many possible totals" in words


def test_a_float_that_is_not_exact_is_rounded_up(side_hole):
    night = replace(side_hole.stall.area, exact=False, cash_float=250_412.5, expected_profit=1)
    rough = replace(night, loss_probability_bounds=(0.1, 0.2), cash_float_bounds=(5.71927, 851.09567))
    assert night_rows(side_hole.board, [night, rough])[-1][1:] == ["about $251,000", "$5.71 to $852"]


def test_the_page_blames_the_weakest_winner_and_plans_for_the_best(side_hole, no_charts):
    assert lead(side_hole).endswith("But novice players can beat the house.")
    assert "is a novice, the kind who does best, the house should lose" in (page := render_page(side_hole))
    assert "add <code>physics: 3d</code>" in page


def test_where_3d_overrules_the_flat_marble_the_float_follows_it(side_hole):
    # Every game pays $10 for $2, so 100 of them lose $800.
    flat, always = side_hole.physics, {"1": 0, "10": 4000, "miss": 0}
    figures = {"house_edge": -4.0, "house_edge_interval": (-4.0, -3.99)}
    in_3d = replace(flat, engine="3d", played=flat.played._replace(chances=always), **figures)
    study = replace(side_hole, physics_3d=in_3d)
    words = " ".join(line for answer in answers(study) for line in answer.paragraphs)
    assert lead(study).startswith("The players win.") and words.startswith("Bring a float of about $800.")
    assert "Believe the 3D figure" in words and "Believe the figures by marble" not in words


def test_the_range_decides_who_wins_and_only_large_causes_get_figures(side_hole, no_charts):
    for ends, opening, amounts in [
        ((0.1, 0.35), "The house wins.", "a gain of $0.20 to $0.70"),
        ((-0.35, -0.1), "The players win.", "a loss of $0.20 to $0.70"),
        ((-0.1, 0.35), "Who wins depends on how it is built.", "a loss of $0.20 to a gain of $0.70"),
    ]:
        as_built = AsBuilt(casual=ends, causes=(Cause("strength", 21.4), Cause("drilling", 2.9)))
        study = replace(side_hole, physics_3d=None, stall=replace(side_hole.stall, as_built=as_built))
        assert lead(study).startswith(opening) and amounts in lead(study)
    top, _, rest = render_page(study).partition("Contents")
    assert "Warning: As built" in top and "Believe the range" in top and "95% interval" not in top
    assert "strength, off by 5%</dt><dd><b>21 points.</b> Use a ramp" in rest
    assert "off by 0.1 cm</dt><dd><b></b> Small" in rest


def test_a_change_within_the_builders_own_error_gets_no_advice(side_hole):
    changes = [Change("table.tilt", 6, 5.9, ""), Change("table.lean", 0, 1, "")]
    (advice,) = how_to_set_it_right(side_hole.board, changes)
    assert "right side" in advice and "about 10 mm" in advice  # 60 cm × sin 1°


def test_a_fixed_angle_shows_the_launchers_scatter():
    board = build(launcher={"at": [0, -50], "angle": 15, "speed": [50, 100]})
    skill = Skill(players={"expert": PlayerEdge()}, safe=False, shots=1, seed=1)
    assert player_rows(board, skill)[1][0][1] == "0.3°, 4%"


def test_a_share_that_is_nearly_all_is_not_rounded_to_100(side_hole):
    board = build(outcomes={"miss": {"then": "retry"}})
    run = replace(side_hole.physics, probabilities={"1": 0.003, "miss": 0.997})
    assert _how_one_wins(board, run).endswith("Over 99% are free retries, which cost nothing.")
    assert [_brief(share) for share in (0.99, 0.997, 1)] == ["99%", ">99%", "100%"]


def test_a_right_to_left_label_is_isolated():
    assert bidi_isolator(toys("دب كبير"))("4 × دب كبير, 5") == "4 × \u2068دب كبير\u2069, 5"


def right_half(folder, tallies, **outcome):
    """The file's board gives half of its shots to a slot that pays $1 for $1."""
    half = {"shape": "rectangle", "width": 100, "height": 90, "at": [50, -55], "outcome": "win"}
    launcher = {"at": [0, 0], "angle": [150, 210], "speed": [50, 100]}
    parts = {"rules": {"stake": 1}, "outcomes": {"win": {"prize": 1} | outcome}}
    text = json.dumps(description(table={"tilt": 5}, launcher=launcher, slots=[half], **parts))
    (folder / "t.csv").write_text(f"slot,count\n{tallies}\n")
    return text


def test_the_next_step_after_contrary_tallies_works_as_typed(tmp_path):
    (tmp_path / "my stall").mkdir()
    (tmp_path / "my stall" / "a.yaml").write_text(right_half(tmp_path, "1,250\nmiss,150"))
    done = run("compare", "my stall/a.yaml", "t.csv", "--shots", 4000, "--seed", 1, cwd=tmp_path)
    (tune,) = (shlex.split(line)[1:] for line in done.stdout.splitlines() if "  lightyear " in line)
    assert done.stdout.index("lightyear tune") < done.stdout.index("By marble") < done.stdout.index("By area")
    assert run(*tune, "--seed", 1, "--workers", 1, cwd=tmp_path).returncode == 0
    assert (tmp_path / "a-tuned.yaml").exists()


def test_the_page_is_about_the_fitted_board_but_tests_the_file_as_it_was(tmp_path):
    file = open_text(right_half(tmp_path, "1,250\nmiss,150", label="Bear"), "a.yaml")
    study = write_up(file, Request(seed=1, shots=4000, workers=1), None, 100, tmp_path / "t.csv", SILENT)
    low, high = study.stall.as_built.casual
    assert low < 1 - 250 / 400 < high < 0.5 and low < study.belief.edge < high
    assert study.comparison.is_rejected and study.comparison.physics.house_edge == pytest.approx(
        0.5, abs=0.03
    )
    fitted = answers(study)[0]
    assert lead(study).startswith("The house wins. By the tallies") and fitted.points
    assert "--vary tilt" in fitted.commands[0] and "places in the file fixed" in fitted.paragraphs[1]
    assert "--floor expert" in fitted.paragraphs[-1]
    aimed = replace(study.comparison, physics=replace(study.comparison.physics, player="novice"))
    assert [line.split()[1] for line in next_step(file, [tmp_path], aimed)[1]] == ["fit", "tune"]


def test_tallies_that_cannot_be_fitted_are_believed_and_get_no_command(tmp_path):
    board = json.loads(right_half(tmp_path, "1,250\nmiss,150"))
    exact = dict.fromkeys(("tilt", "lean", "direction", "strength", "restitution", "rolling_resistance"), 0)
    file = open_text(json.dumps(board | {"uncertainty": exact}), "a.yaml")
    study = write_up(file, Request(seed=1, shots=4000, workers=1), None, 100, tmp_path / "t.csv", SILENT)
    assert study.belief[:2] == ("tallies", pytest.approx(1 - 250 / 400))
    assert not answers(study)[0].commands and not next_step(file, [tmp_path], study.comparison)[1]
