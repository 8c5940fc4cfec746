"""Paytables, multipliers, labels, the launcher's line and rails. No live figures are started."""

import pytest
from driver import pygame

import lightyear
from lightyear.board.changing import paytable
from lightyear.board.changing.shapes import BoardEdit
from lightyear.board.loading import open_text
from lightyear.ui.editor.document import Document

TEXT = """\
# For the spring fair.
units: cm
table: {shape: rectangle, width: 60, height: 1.2 m, tilt: 5}
marble: {diameter: 16 mm}
launcher: {at: [0, -50], angle: [-20, 20], speed: [90, 180]}
slots:
  - {shape: circle, diameter: 6, at: [0, 25], ring: {radius: 15, count: 4}, outcome: [teddy, 0.5, 5, 0]}
rules:
  stake: 1  # one ticket
outcomes:
  teddy: {prize: 3, label: Teddy bear}
"""


@pytest.fixture
def driver(edit):
    return edit(TEXT)


def scroll(driver, steps):
    driver.post(pygame.MOUSEMOTION, pos=(1100, 400), rel=(0, 0), buttons=(0, 0, 0))
    driver.post(pygame.MOUSEWHEEL, x=0, y=steps)


def reveal(driver, label):
    scroll(driver, -30)
    driver.click(label)
    scroll(driver, 30)


def test_a_paytable_comes_is_changed_and_goes(driver):
    bench = driver.screen.bench
    for label in ("Rules", "Add a paytable"):
        reveal(driver, label)
    # With one turn, each slot still pays what it did.
    assert lightyear.area_odds(bench.board).expected_payout == pytest.approx(8.5 * 3.14159265 * 9 / 7200)
    assert bench.board.slot_outcomes == ("teddy", "5", "50", "0")
    driver.click("New line")
    driver.type("From of line 4", "50")
    assert "two lines from 50" in driver.words
    driver.type("From of line 4", "80")
    driver.type("Label of line 4", "Kite")
    assert "{from: 80, prize: 10, label: Kite}" in bench.document.text and not bench.errors
    driver.assert_tidy()
    driver.click("Remove line 4")
    driver.click("Remove the paytable")
    assert bench.document.text == TEXT


def test_points_a_multiplier_and_a_retry_limit_are_typed(driver):
    bench = driver.screen.bench
    for label in ("Rules", "Add a paytable"):
        reveal(driver, label)
    driver.type("Retry limit", "2")
    scroll(driver, -30)
    driver.type("Multiply", "2")
    driver.type("Points of 50", "70")
    board = bench.board
    assert (board.rules.retry_limit, board.outcomes[0].multiply, board.slot_outcomes[2]) == (2, 2, "70")
    assert not bench.errors
    driver.assert_tidy()


@pytest.mark.parametrize(
    "teddy",
    ["{prize: -2}", "{multiply: 1.5}", "{label: Sticker}", "{prize: 0.05, then: retry}", "{points: 4}"],
)
def test_any_prize_board_takes_a_paytable_and_loses_it_line_by_line(teddy):
    document = Document(open_text(TEXT.replace("{prize: 3, label: Teddy bear}", teddy), "mine"))
    document.apply(BoardEdit(paytable.with_paytable(document.board)))
    while document.board.rules.paytable:
        assert not document.file.errors
        document.apply(BoardEdit(paytable.without_line(document.board, 0)))
    assert not document.file.errors and "# one ticket" in document.text


def test_the_launchers_line_is_added_dragged_and_removed(driver):
    bench, at = driver.screen.bench, driver.screen.stage.projection.to_screen
    driver.click("Marble")
    driver.type("Line to across, cm", "5")
    assert bench.board.launcher.to == (5, -50)
    driver.click("Remove the line")
    driver.click("Add a line")
    assert bench.board.launcher.to == (20, -50) and not bench.errors
    driver.drag(at(10, -50), at(0, -44))
    assert (bench.board.launcher.at, bench.board.launcher.to) == ((-10, -44), (10, -44))
    driver.drag(at(10, -44), at(16, -40))
    assert (bench.board.launcher.at, bench.board.launcher.to) == ((-10, -44), (16, -40))
    driver.assert_tidy()
    driver.click("Remove the line")
    driver.key("s", pygame.KMOD_LCTRL)
    assert bench.document.file.path.read_text("utf-8") == TEXT.replace("[0, -50]", "[-10, -44]")
    driver.click("Rail")
    driver.drag(at(-20, -20), at(20, -10))
    assert bench.board.obstacles[0].figure.shape == "rail" and not bench.errors
