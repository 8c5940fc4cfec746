"""Odd text, other keyboards and pasted paths. No live figures are started."""

import pytest
from builders import build
from driver import pygame

from lightyear.board.loading import shipped_text
from lightyear.ui import theme
from lightyear.ui.canvas import lettering
from lightyear.ui.editor.fields import Fields

CTRL = pygame.KMOD_LCTRL
INVISIBLE = "\u200b\u200d\ufeff\u00ad\u202a\u2060\ufe0f\u3164\x07\x7f\U000e0041"
SLOT = ("slots", 0)


@pytest.fixture
def driver(edit):
    driver = edit(shipped_text("lightyear"))
    driver.click("Rules")
    return driver


def paste(driver, text):
    pygame.scrap.put_text(text)
    driver.key("v", CTRL)


def test_invisible_characters_are_ignored_whether_pasted_or_typed(driver):
    box = driver.enter("Stake")
    for letter in INVISIBLE:
        paste(driver, letter)
        driver.post(pygame.TEXTINPUT, text=letter)
    assert box.get_text() == "200"
    paste(driver, f"1{INVISIBLE}0\r\n")
    driver.key("left")
    paste(driver, "2")
    paste(driver, "5")
    driver.key("return")
    assert driver.screen.bench.board.rules.stake == 1250


@pytest.mark.parametrize(
    ("pasted", "kept"),
    [("a\r\nb\tc", "a b c"), ("می\u200cخواهم", None), ("\u0301", None), ("🎲 光年 ❤\ufe0f", None)],
)
def test_a_pasted_name_is_one_line_that_can_be_rubbed_out(driver, pasted, kept):
    box = driver.enter("Name")
    paste(driver, pasted)
    assert box.get_text() == (kept or pasted)
    driver.key("home")
    for _ in pasted:
        driver.key("delete")
    assert box.get_text() == ""


@pytest.mark.parametrize("name", ["\u0301", "\ufe0f\u200d"])
def test_a_name_with_no_width_is_drawn_and_kept(driver, name):
    bench = driver.screen.bench
    bench.change(lambda board: board.model_copy(update={"name": name}))
    assert bench.message is None
    driver.frames(1)
    driver.enter("Name")
    driver.key("return")
    assert bench.board.name == name and lettering(name, 16, theme.TEXT).height > 0


def test_chinese_has_a_font_even_beside_a_letter_that_none_has(display):
    assert "NotoSansSC" in theme.font_path_for("光年转盘 1") == theme.font_path_for("光年转盘\U0010fffd")


@pytest.mark.parametrize("altgr", [CTRL | pygame.KMOD_RALT, CTRL | pygame.KMOD_LALT, CTRL | pygame.KMOD_MODE])
def test_altgr_types_a_letter(driver, altgr):
    box = driver.enter("Name")
    for key, letter in ("sś", "zż", "aą", "xź"):
        driver.key(key, altgr)
        driver.post(pygame.TEXTINPUT, text=letter)
    assert box.get_text() == "śżąź" and box.is_focused


def test_shortcuts_follow_the_place_only_on_a_keyboard_of_another_script(driver):
    bench = driver.screen.bench
    driver.enter("Stake")
    pygame.scrap.put_text("7")
    driver.post(pygame.KEYDOWN, key=ord("м"), scancode=pygame.KSCAN_V, mod=CTRL)
    driver.key("return")
    assert bench.board.rules.stake == 7
    driver.post(pygame.KEYDOWN, key=ord("я"), scancode=pygame.KSCAN_Z, mod=CTRL)
    assert bench.board.rules.stake == 200
    driver.post(pygame.KEYDOWN, key=pygame.K_y, scancode=pygame.KSCAN_Z, mod=CTRL)  # German
    assert bench.board.rules.stake == 7


@pytest.mark.parametrize("form", ['"{}"', " '{}'\n", "\u202a“{}”"])
def test_a_path_is_pasted_in_quotes(driver, tmp_path, form):
    driver.click("Save as")
    paste(driver, form.format(tmp_path / "Tom's board.yaml"))
    driver.key("return")
    assert (tmp_path / "Tom's board.yaml").exists()


@pytest.mark.parametrize("corners", ["1 1; 1 1; 1 1", "0 0; 1 1; 1 1"])
def test_a_polygon_whose_corners_coincide_can_be_mended(driver, corners):
    bench = driver.screen.bench
    driver.click("More")
    driver.click("Polygon slot")
    label = next(row.label for row in Fields(bench.board).selection(bench.selection, 0) if ";" in row.text)
    driver.type(label, corners)
    assert bench.errors and driver.enter(label).get_text() == corners
    driver.type(None, "0 0; 1 0; 0 1")
    assert bench.board.slots[-1].figure.points == ((0, 0), (1, 0), (0, 1))


def test_a_table_whose_corners_coincide_is_shown_with_its_fault(driver):
    driver.click("Table")
    driver.choose("Shape", 4)
    driver.type(next(name for name, box in driver.screen.form._boxes.items() if ";" in box.text), "1 1;" * 3)
    driver.key("f")
    assert "no area" in driver.words


def test_switching_stagger_refits_the_outcomes():
    grid = {"columns": 3, "rows": 2, "spacing": [10, 10]}
    board = build(
        slots=[{"shape": "circle", "diameter": 4, "outcome": ["a", "b"], "grid": grid}],
        outcomes={"a": {"prize": 1}, "b": {"prize": 2}},
    )
    for choice, expected in (("1", "ababa"), ("0", "ababaa")):
        board = next(row for row in Fields(board).selection([SLOT], 0) if "Stagger" in row.label).change(
            choice
        )
        assert "".join(board.slots[0].outcome) == expected
