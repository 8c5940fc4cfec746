"""The launchers that the editor offers, tried with rolled marbles."""

import pytest

from lightyear import load_board
from lightyear.analysis.odds import odds_by_area
from lightyear.analysis.shots.counts import ShotCounts
from lightyear.board.changing import shapes
from lightyear.board.changing.launchers import followed, kind_of, placed, with_bins, with_launcher, with_pegs
from lightyear.board.changing.lengths import in_units
from lightyear.board.changing.paths import replaced
from lightyear.board.checks.checking import board_warnings, check_board
from lightyear.board.loading import open_text
from lightyear.board.writing.blank import BLANK
from lightyear.files.errors import InputError
from lightyear.physics.batch import Chunk
from lightyear.physics.choosing import make_engine
from lightyear.physics.launches import RandomLaunches
from lightyear.report.export.files import sheets_needed
from lightyear.ui.editor.tools import FIELD, SLOT, Toolbox

BOARD = open_text(BLANK, "blank").board
KINDS = ("slingshot", "ramp", "drop line", "plunger")


def tilted(board, tilt):
    return followed(board, replaced(board, ("table", "tilt"), tilt))


def dragged(board, shift):
    return followed(board, shapes.moved(board, [shapes.LAUNCHER], shift))


def drawn(board, tool, *points):
    toolbox = Toolbox()
    toolbox.tool = tool
    return followed(board, toolbox.edit(board, points, 0.5).board)


def roll(board):
    source, counts = RandomLaunches(board.launcher, 0), ShotCounts(board)
    launches = source.take(0, 300)
    landings = make_engine("3d", board).roll(launches)
    counts.add(Chunk(0, launches, landings), source)
    return landings, counts


def test_the_blank_table_has_the_usual_slingshot_and_prints_on_six_sheets():
    assert with_launcher(BOARD, "slingshot").board == BOARD
    assert sheets_needed(BOARD) == "6 sheets of A4 or Letter"


@pytest.mark.parametrize("kind", KINDS)
def test_a_field_drawn_from_wall_to_wall_raises_no_warning(kind):
    board = drawn(with_launcher(BOARD, kind).board, FIELD, (-17, 8), (14 if kind == "plunger" else 17, -4))
    board = drawn(board, SLOT, (-5, -14))
    counts = roll(board)[1]
    assert kind_of(board.launcher) == kind and counts.slot_counts[0] > 10
    assert not check_board(board) and not board_warnings(board) and not counts.warnings()


@pytest.mark.parametrize(("tilt", "shift"), [(4, (0, 0)), (12, (-25, 10)), (30, (-3, 0))])
def test_a_plunger_clears_its_lane_and_stays_on_the_table(tilt, shift):
    board = dragged(tilted(with_launcher(BOARD, "plunger").board, tilt), shift)
    # At 4 degrees, a closer field holds enough marbles on its nails to earn a warning.
    board = with_pegs(with_bins(board).board, 2.5).board
    landings, counts = roll(board)
    assert board.launcher.at[0] == (-16 if shift[0] < -16 else 16) and not check_board(board)
    assert (landings["slot"] > 0).mean() > 0.9 and (
        abs(landings["x"] - board.launcher.at[0] / 100) > 0.01
    ).all()
    assert not counts.warnings()


def test_a_lane_goes_with_its_plunger_and_needs_a_rectangle():
    assert with_launcher(with_launcher(BOARD, "plunger").board, "slingshot").board == BOARD
    with pytest.raises(InputError, match="rectangular"):
        with_launcher(replaced(BOARD, ("table", "figure"), shapes.figure_of("circle", 60, 60)), "plunger")


@pytest.mark.parametrize("kind", KINDS)
def test_a_line_along_the_top_drops(kind):
    board = with_launcher(BOARD, kind).board
    board = followed(board, placed(board, (-10, 27), (10, 27)).board)
    assert board.launcher.speed == (0, 0) and board.launcher.to == (10, 27) and not board.obstacles


def test_speeds_follow_the_tilt_and_angles_the_place_unless_they_were_typed():
    # At 30°, 67.2 cm uphill takes sqrt(2 × 5/7 × 981 × (0.5 + 0.0087) × 67.2) = 219 cm/s.
    assert tilted(BOARD, 30).launcher.speed[1] == 219
    assert tilted(in_units(BOARD, "in"), 30).launcher.speed[1] == pytest.approx(219 / 2.54)
    assert dragged(BOARD, (0, 52)).launcher.angle == (130, 230)
    typed = followed(BOARD, replaced(BOARD, ("launcher", "speed", 1), 144))
    assert dragged(tilted(typed, 30), (0, 52)).launcher.speed == (92, 144)


def test_plinko_takes_its_bins_as_the_target():
    chances = odds_by_area(load_board("plinko")).probabilities
    assert (chances["miss"], chances["double"]) == pytest.approx((0, 2 / 9))


def test_a_plunger_takes_its_bins_as_the_target_without_the_lane():
    plunger = with_launcher(BOARD, "plunger").board
    assert odds_by_area(followed(plunger, with_bins(plunger).board)).house_edge == pytest.approx(
        1 / 7, abs=1e-5
    )


def test_the_target_of_a_drop_follows_its_bins_until_the_user_takes_it_over():
    drop = with_launcher(BOARD, "drop line").board
    board = followed(drop, with_bins(drop).board)
    assert odds_by_area(board).house_edge == pytest.approx(1 / 7, abs=1e-5)
    higher = followed(board, shapes.moved(board, [("slots", 0)], (0, 5)))
    assert higher.target.at == (0, -22)
    assert drawn(board, SLOT, (0, 0)).target is None
    own = followed(board, replaced(board, ("target",), None))
    assert followed(own, shapes.moved(own, [("slots", 0)], (0, 5))).target is None
