"""The rows for physics, bounce, restitution and the lid. No live figures are started."""

import pytest
from driver import pygame

from lightyear.analysis.live.estimates import Estimate
from lightyear.board.geometry.layout import geometry_of
from lightyear.physics.launches import Aim

CTRL = pygame.KMOD_LCTRL
TEXT = """\
# Measured on Tuesday.
units: cm
table:
  shape: trapezoid
  bases: [60, 50]
  height: 1.2 m  # one sheet
  tilt: 5
  bounce: 35%
marble: {diameter: 16 mm}
launcher: {at: [0, -55], angle: [-20, 20], speed: [90, 180]}
slots:
  - {shape: circle, diameter: 6, at: [0, 25], outcome: 3}
obstacles:
  - {shape: trapezoid, bases: [2, 1], height: 2, grid: {columns: 3, rows: 2, spacing: [8, 8]}}
rules: {stake: 1}
"""


@pytest.fixture
def driver(edit):
    driver = edit(TEXT)
    driver.click("Table")
    return driver


def empty(driver, box):
    driver.enter(box)
    driver.key("backspace")
    driver.key("return")


def test_typing_one_of_bounce_and_restitution_takes_the_other_out(driver, tmp_path):
    assert "0.604, from bounce" in driver.words
    driver.type("Restitution", "0.8")
    assert "0.49, from restitution" in driver.words and "from bounce" not in driver.words
    driver.key("s", CTRL)
    assert (tmp_path / "mine.yaml").read_text("utf-8") == TEXT.replace("bounce: 35%", "restitution: 0.8")
    empty(driver, "Bounce")
    assert driver.screen.bench.board.table.restitution == 0.8
    empty(driver, "Restitution")
    assert "0.35, by default" in driver.words
    driver.key("z", CTRL)
    driver.key("z", CTRL)
    assert driver.screen.bench.document.text == TEXT


def test_an_obstacle_follows_the_table_until_it_has_its_own(driver):
    bench = driver.screen.bench
    bench.selection = (("obstacles", 0),)
    driver.frames(1)
    assert "0.35, as the table" in driver.words and "0.604, as the table" in driver.words
    driver.type("Own restitution", "0.8")
    driver.type("Own bounce", "0.2")
    assert (bench.board.obstacles[0].bounce, bench.board.obstacles[0].restitution) == (0.2, None)
    empty(driver, "Own bounce")
    assert bench.document.text == TEXT


def test_an_empty_box_is_no_lid(driver):
    driver.type("Lid, cm", "1")
    assert "leaves the marble no room" in driver.words and "no lid" not in driver.words
    empty(driver, "Lid, cm")
    assert driver.screen.bench.document.text == TEXT and "no lid" in driver.words


def test_a_steep_table_needs_3d_and_then_says_so(driver):
    driver.type("Tilt, °", "75")
    assert "too steep for the flat laws" in driver.words
    driver.choose("Physics", 1)
    assert "physics: 3d\n" in driver.screen.bench.document.text
    assert "By marble, 3D" in driver.words and "Best, in 3D" in driver.words
    driver.click("Rules")
    assert "Physics" not in driver.words
    driver.click("Try 3D")
    assert "3D physics" in driver.words


@pytest.mark.parametrize("size", [(1024, 640), (1280, 800)])
def test_the_longest_pages_and_the_best_players_doubt_fit(driver, size):
    editor, doubt = driver.screen, "looking for a better aim"
    board = editor.bench.board
    editor.skilled.current = Estimate(board, -0.5, (-0.6, -0.4), False, aim=Aim(-12.5, 150), doubt=doubt)
    driver.resize(size)
    for selection, last in (((), "Area odds of"), ((("obstacles", 0),), "Stagger")):
        editor.bench.selection = selection
        driver.frames(2)
        assert doubt in driver.words and editor.form.place_of(last).bottom < size[1]
        driver.assert_tidy()


@pytest.mark.parametrize(
    ("casual", "skilled", "weakest", "best", "winner"),
    [
        (0.4, -0.2, "novice", "a patient expert", "a novice"),
        (0.4, -0.2, None, "a patient expert", "a patient expert"),
        (-0.1, -0.2, "novice", "a patient expert", "a casual player"),
        (0.1, 0.3, None, "a casual player", None),
        (0.1, None, None, "a casual player", None),
    ],
)
def test_the_third_figure_is_the_best_players_and_the_warning_names_the_weakest_winner(
    driver, casual, skilled, weakest, best, winner
):
    def estimate(edge, **more):
        return Estimate(editor.bench.board, edge, edge and (edge - 0.04, edge + 0.04), True, **more)

    editor = driver.screen
    editor.casual.current = estimate(casual)
    editor.skilled.current = estimate(
        skilled, player="patient expert", weakest_winner=weakest, aim=Aim(0, 99)
    )
    driver.frames(1)
    assert (
        f"Best player | {min(casual, skilled or 1):.0%}" in driver.words
        and f"{best} does best" in driver.words
    )
    assert f"The house loses to {winner} |" in driver.words if winner else "loses" not in driver.words
    assert ("aims 0°" in driver.words) == (best != "a casual player")
    driver.assert_tidy()


def test_scatter_and_stuck_have_rows_and_each_makes_a_new_layout(driver):
    editor = driver.screen
    driver.click("Marble")
    driver.type("Slowest, cm/s", "180")
    assert "1.5%" in driver.words
    layouts = {geometry_of(editor.bench.board)}
    driver.type("Speed's scatter", "2.5%")
    layouts.add(geometry_of(editor.bench.board))
    driver.click("Rules")
    driver.choose("Stuck marble", 1)
    board = editor.bench.board
    assert (board.launcher.scatter, board.rules.stuck) == ((0.3, 0.025), "again")
    assert len(layouts | {geometry_of(board)}) == 3 and "is shot again" in driver.words
