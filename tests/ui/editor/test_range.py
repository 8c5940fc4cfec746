"""The range as built in the editor, and the blank table. No live figures are started."""

from dataclasses import replace

import pytest
from driver import pygame

import lightyear
from lightyear.analysis.live.estimates import Estimate
from lightyear.analysis.results import AsBuilt, BestPlayer, Cause, PlayerEdge
from lightyear.board.loading import open_text
from lightyear.board.writing.blank import BLANK, text_of
from lightyear.ui.editor.dialogs.jobs import TunePrompt
from lightyear.ui.editor.document import Document

TEXT = BLANK.replace("slots:", "slots: [{shape: circle, diameter: 8, outcome: 3}]")


@pytest.fixture
def driver(edit):
    driver = edit(TEXT)
    driver.click("Build")
    return driver


@pytest.fixture(scope="module")
def tuning():
    area_only = open_text(TEXT.replace("  tilt: 12\n", ""), "mine").board
    return lightyear.tune(area_only, edge=0.5, method="area")


def show_result(driver, tuning, **after):
    prompt = TunePrompt(driver.screen.bench, driver.screen._ask)
    prompt.show_result(replace(tuning, after=replace(tuning.after, **after)))
    driver.frames(1)
    return driver.words.replace(" | ", " ")


def test_a_blank_table_is_for_building_and_other_boards_keep_their_meaning():
    blank = Document.blank().board
    assert (blank.physics, blank.rules.stuck) == ("3d", "again")
    assert not lightyear.simulate(open_text(TEXT, "mine").board, shots=2000, seed=1, workers=1).warnings
    text = text_of(lightyear.load_board("lightyear"))
    assert "physics" not in text and "stuck" not in text


def test_shares_are_percentages_and_an_empty_box_is_the_default(driver):
    bench = driver.screen.bench
    assert "Strength ± % | 5, by default" in driver.words and "1 mm, by default" in driver.words
    for box, text in (("Strength ± %", "8"), ("Resistance ± %", "10%"), ("Drilling ± cm", "2 mm")):
        driver.type(box, text)
    built = bench.board.uncertainty
    assert (built.strength, built.rolling_resistance, built.drilling) == (0.08, 0.1, 0.2)
    driver.enter("Strength ± %")
    driver.key("backspace")
    driver.key("return")
    assert bench.board.uncertainty.strength == 0.05
    driver.type("Strength ± %", "80")
    assert bench.message.is_error and bench.board.uncertainty.strength == 0.05


@pytest.mark.parametrize("size", [(1024, 640), (1280, 800)])
def test_the_longest_range_fits_with_its_advice_and_goes_with_its_board(driver, size):
    editor = driver.screen
    causes = tuple(Cause(what, 40) for what in ("drilling", "lean", "direction"))
    as_built = AsBuilt(casual=(-0.12, 0.77), best_player=(-1.5, -0.2), causes=causes)
    editor.skilled.current = Estimate(editor.bench.board, -0.5, (-0.6, -0.4), True, as_built=as_built)
    driver.resize(size)
    words = driver.words.replace(" | ", " ")
    assert "-12% to 77% from casual players, and -150% to -20% from" in words and "matter most." in words
    assert "may lose money" in words and "Drill through the printed template" in words
    assert "and more" not in words
    driver.assert_tidy()
    driver.type("Tilt ± °", "1")
    assert "77%" not in driver.words and "Advice" not in driver.words


def test_a_tuning_that_takes_away_selected_pegs_lets_go_of_them(driver, tuning):
    driver.key("p")
    driver.drag(*[driver.screen.stage.projection.to_screen(10, 10)] * 2)
    driver.key("escape")
    assert driver.screen.bench.selection == (("obstacles", 0),)
    assert "The edge is now" in show_result(driver, tuning) and not driver.screen.bench.selection


def test_the_result_of_tune_has_the_range_and_its_advice(driver, tuning):
    words = show_result(driver, tuning, as_built=AsBuilt(casual=(0.12, 0.77), causes=(Cause("tilt", 60),)))
    assert "12% to 77% from casual players. The tilt matters most." in words and "Measure the prop" in words
    assert "tally 300 shots" in words and "--" not in words


@pytest.mark.parametrize(
    ("novice", "expert", "said"),
    [
        ((-0.2, -0.1), (-0.6, -0.5), "The house loses to a novice."),
        ((-0.1, 0.1), (-0.6, -0.5), "The house loses to an expert."),
        ((0.1, 0.2), (-0.1, 0.1), "The house may lose to an expert: it is too close to call."),
        ((0.2, 0.3), (0.1, 0.2), None),
    ],
)
def test_the_result_of_tune_names_the_weakest_player_who_beats_the_house(
    driver, tuning, novice, expert, said
):
    players = {"novice": PlayerEdge(house_edge=sum(novice) / 2, house_edge_interval=novice)}
    best = BestPlayer(player="expert", house_edge=sum(expert) / 2, house_edge_interval=expert)
    words = show_result(driver, tuning, players=players, best_player=best)
    assert f"{said} To prevent it, tune with a floor." in words if said else "To prevent it" not in words


def test_a_flat_board_is_offered_3d(driver):
    driver.click("Table")
    driver.choose("Physics", 0)
    assert "If you will build this board" in driver.words
    driver.click("Use 3D")
    assert driver.screen.bench.board.physics == "3d" and "Use 3D" not in driver.words
    driver.key("z", pygame.KMOD_LCTRL)
    assert driver.screen.bench.board.physics == "flat"
