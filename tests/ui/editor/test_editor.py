"""The editor through real pygame events."""

import errno
import math
from contextlib import ExitStack, closing
from unittest.mock import Mock

import pytest
from driver import Driver, pygame

import lightyear
from lightyear.analysis.progress import SILENT
from lightyear.analysis.request import Request
from lightyear.analysis.summary import board_files, summaries
from lightyear.board.changing.lengths import in_units
from lightyear.board.loading import open_text, shipped_text
from lightyear.board.writing.blank import BLANK
from lightyear.report.terminal.summary import summaries_as_csv
from lightyear.ui import theme
from lightyear.ui.editor.document import Document
from lightyear.ui.editor.editor_screen import EditorScreen
from lightyear.ui.editor.fields import Fields
from lightyear.ui.game.play_screen import PlayScreen

CTRL = pygame.KMOD_LCTRL
_TRIANGLE = "slots: [{shape: polygon, points: [[0, 0], [80, 0], [0, 0.15875]], outcome: 1}]"


@pytest.fixture
def start(display, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.yaml").write_text(shipped_text("lightyear"), "utf-8", newline="")
    with ExitStack() as stack:

        def start(source="mine.yaml", *, is_live=False):
            """Only an editor that `is_live` rolls marbles in the background."""
            document = Document.open(source) if source else Document.blank()
            editor = stack.enter_context(closing(EditorScreen(document)))
            for live in () if is_live else (editor.casual, editor.skilled):
                monkeypatch.setattr(live._helper, "start", lambda *_: None)
            driver = Driver(editor, 10)
            driver.frames(1)
            return driver

        yield start


def at(driver, x, y):
    return tuple(map(round, driver.screen.stage.projection.to_screen(x, y)))


def click_at(driver, x, y):
    driver.drag(at(driver, x, y), at(driver, x, y))


def add(driver, shape):
    driver.click("More")
    driver.click(f"{shape} slot")


def test_a_bagatelle_is_drawn_tuned_and_printed_in_60_actions(start, tmp_path):
    flat = BLANK.replace("physics: 3d\n", "")  # which is tuned several times as fast
    flat = flat.replace("width: 34", "width: 80").replace("height: 60", "height: 140")
    (tmp_path / "mine.yaml").write_text(
        "# For the fair.\n" + flat.replace("tilt: 12", "tilt: 6  # two books"), "utf-8", newline=""
    )
    driver = start()
    bench, texts, actions = driver.screen.bench, [], []

    def do(action, *arguments, count=1):
        action(*arguments)
        actions.append(count)
        if bench.document.text not in texts:
            texts.append(bench.document.text)

    def spot(x, y):
        do(click_at, driver, x, y)

    def stroke(start, end):
        do(driver.drag, at(driver, *start), at(driver, *end))

    def fill(box, text):
        do(driver.type, box, text, count=2)

    texts.append(bench.document.text)
    do(driver.click, "Curve")
    for corner in ((39, 30), (39, 69), (-39, 69), (-39, 30), (-39, 30)):
        spot(*corner)
    do(driver.click, "Rail")
    stroke((35, -70), (35, 28))
    do(driver.click, "Launcher")
    spot(37, -66)
    for box, text in (
        ("Angle from, °", "0"),
        ("Angle to, °", "0"),
        ("Slowest, cm/s", "138"),
        ("Fastest, cm/s", "152"),
    ):
        fill(box, text)
    do(driver.click, "Field")
    stroke((-24, 44), (24, 32))
    do(driver.click, "Mirror")
    do(driver.click, "Slot")
    for places in (((-24, 14), (-24, -40)), ((-14, -14),), ((0, -44),)):
        do(driver.click, "New outcome")
        for place in places:
            spot(*place)
    fill("Prize of green", "2")
    fill("Prize of yellow", "10")
    do(driver.click, "Arc")
    stroke((-6, -46), (6, -46))
    do(driver.click, "Tune")
    do(driver.type, None, "15%", count=2)
    driver.until(lambda: "The edge is now" in driver.words, waits=True)
    assert "In 3D, where the marble spins and hops, the edge is" in driver.words and "use 3D" in driver.words
    for label in ("OK", "Save", "Template", "Make"):
        do(driver.click, label)
    driver.until(lambda: "Made mine.pdf" in driver.words, waits=True)
    do(driver.click, "OK")

    assert sum(actions) <= 60 and (tmp_path / "mine.pdf").read_bytes().startswith(b"%PDF")
    board = lightyear.load_board(tmp_path / "mine.yaml")
    curve, lane, *pegs = board.obstacles
    assert curve.figure.bend_radius > 30 and lane.figure.points[1][0] == 0
    assert sum(group.count for group in pegs) > 20
    assert len(board.slot_outcomes) == 7 and len(set(board.slot_outcomes)) == 3
    low, high = lightyear.simulate(board, shots=20_000, seed=1, workers=1).house_edge_interval
    assert low - 0.01 < 0.15 < high + 0.01
    for text in texts[::-1]:
        assert bench.document.text == text and "# For the fair." in text and "# two books" in text
        driver.key("z", CTRL)


def test_figures_follow_a_drag_wait_for_errors_and_are_never_stale(start):
    driver = start(is_live=True)
    editor = driver.screen
    driver.until(lambda: editor.casual.current and "The house loses to a regular" in driver.words, waits=True)
    assert editor.casual.current.edge == pytest.approx(0.8063, abs=0.02)
    driver.drag(at(driver, 0, 0), at(driver, 24, 0), release=False)
    assert "Slot 10 overlaps slot 15" in driver.words and "The figures wait" in driver.words
    driver.post(pygame.MOUSEMOTION, pos=at(driver, 0, -100), rel=(0, 0), buttons=(1, 0, 0))
    assert (
        driver.words.count("rolling marbles") == 2
        and "95%" not in driver.words
        and "The house loses" not in driver.words
    )
    driver.post(pygame.MOUSEBUTTONUP, pos=at(driver, 0, -100), button=1)
    assert "    at: [0, -100]\n" in editor.bench.document.text
    driver.until(lambda: driver.words.count("since the last save") == 3, waits=True)
    for overlay in ("Chances", "Paths", "Best aim"):
        driver.click(overlay)
    driver.assert_tidy()


def test_handles_keys_and_a_box_edit_the_board(start):
    driver = start()
    bench = driver.screen.bench
    click_at(driver, 0, 0)
    (x, y), further = bench.handles(driver.screen.stage.pixel)[0].place, 3 / math.sqrt(2)
    driver.drag(at(driver, x, y), at(driver, x + further, y - further))
    assert "diameter: 16" in bench.document.text
    for _ in range(3):
        driver.key("left")
    assert bench.board.slots[2].at == (-6, 0)
    driver.key("z", CTRL)
    assert bench.board.slots[2].at == (0, 0)
    click_at(driver, 26, 0)
    driver.choose("Slot 10 alone", 0)
    assert "[green, jackpot, green, yellow, green, red]" in bench.document.text
    driver.drag(at(driver, -34, 12), at(driver, 3, -3))
    assert set(bench.selection) == {("slots", 1), ("slots", 2)}
    driver.key("delete")
    assert len(bench.board.slot_outcomes) == 8
    driver.drag(at(driver, 0, -165), at(driver, 20, -150))
    driver.type("Diameter, cm", "-3")
    assert bench.board.launcher.at == (20, -150) and "greater than 0" in driver.words


def test_closing_asks_and_a_failed_save_keeps_the_work(start, tmp_path, monkeypatch):
    driver = start()
    add(driver, "Sector")
    driver.key("f5")
    assert isinstance(driver.screen, PlayScreen)
    driver.post(pygame.QUIT)
    driver.frames(1)
    assert "Save your changes?" in driver.words

    def full_disk(_):
        raise OSError(errno.ENOSPC, "")

    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full_disk)
        driver.click("Save")
    assert "disk is full" in driver.words and (tmp_path / "mine.yaml").read_text("utf-8") == shipped_text(
        "lightyear"
    )
    driver.click("Cancel")
    driver.post(pygame.QUIT)
    driver.key("return")
    assert driver.screen is None and "sector" in (tmp_path / "mine.yaml").read_text("utf-8")


def test_a_change_on_disk_is_reloaded_or_asked_about(start, tmp_path):
    driver, path = start(), tmp_path / "mine.yaml"
    bench = driver.screen.bench
    path.write_text(shipped_text("lightyear").replace("stake: 200", "stake: [2"), "utf-8", newline="")
    driver.until(lambda: "mine.yaml:" in driver.words)
    path.write_text(shipped_text("lightyear").replace("stake: 200", "stake: 1000"), "utf-8", newline="")
    driver.until(lambda: "94.5%" in driver.words)
    add(driver, "Polygon")
    mine = bench.document.text
    path.write_text(shipped_text("pegs"), "utf-8", newline="")
    driver.key("s", CTRL)
    assert "The file has changed" in driver.words and path.read_text("utf-8") == shipped_text("pegs")
    driver.click("Load the file")
    assert bench.board.name == "Pegs"
    driver.key("z", CTRL)
    assert bench.document.text == mine


def test_work_is_offered_back_after_a_crash_but_not_while_it_is_open(start):
    first = start()
    add(first, "Trapezoid")
    first.frames(6)
    assert "Unsaved work" not in start().words
    first.screen.files.recovery._lock.release(force=True)  # as the end of its process would
    again = start()
    again.click("Restore it")
    assert again.screen.bench.document.text == first.screen.bench.document.text


def test_a_shipped_board_is_saved_as_a_copy_and_a_tuning_can_be_cancelled(start, tmp_path):
    driver = start("pegs")
    driver.click("Tune")
    driver.key("return")
    driver.click("Cancel")
    driver.click("Save")
    driver.click("OK")
    driver.key("return")
    assert (tmp_path / "pegs.yaml").read_text("utf-8") == shipped_text("pegs")
    driver.click("Open")
    driver.click("Example: prize-wheel")
    assert "15.0%" in driver.words


@pytest.mark.parametrize("size", [(1024, 600), (2560, 1440)])
def test_nothing_overlaps_or_is_cut_off(start, size):
    driver = start()
    driver.resize(size)
    driver.click("Tune")
    driver.assert_tidy()
    driver.click("Cancel")
    click_at(driver, 21, 51)
    driver.screen.side.scroll(-30)
    driver.frames(1)
    driver.choose("Repeat", 2)
    for label in ("Table", "Marble", "Rules", "Shape", "Help", "OK", "Save as", "Cancel", "New", "Cancel"):
        driver.click(label)
        driver.assert_tidy()
    assert driver.screen.bench.board.slots[0].grid


def test_the_buttons_beside_a_name_choose_the_paper_and_the_format(start, monkeypatch):
    driver, made = start(), []
    file = driver.screen.bench.document.file

    def export_board(board, path, paper, progress):
        made.append((path.name, paper))
        return Mock(warnings=())

    monkeypatch.setattr("lightyear.ui.editor.making.export_board", export_board)
    monkeypatch.setattr(driver.screen.files, "_make", lambda path, maker, _: maker(file, path, SILENT))
    for label in ("Template", "Letter", "Make", "Template", "Make", "Cut file", "DXF", "Make"):
        driver.click(label)
        driver.assert_tidy()
    assert made == [("mine.pdf", "letter"), ("mine.pdf", "a4"), ("mine.dxf", "a4")]


def test_an_empty_file_starts_as_a_blank_board(start, tmp_path):
    (tmp_path / "mine.yaml").write_text("", "utf-8", newline="")
    driver = start()
    add(driver, "Circle")
    driver.key("s", CTRL)
    driver.click("OK")
    assert "circle" in (tmp_path / "mine.yaml").read_text("utf-8")


def test_work_is_named_and_handed_in_and_an_earlier_folder_stays(start, tmp_path):
    driver = start(None)
    bench, earlier = driver.screen.bench, tmp_path / "drop-by-ana-b"
    earlier.mkdir()
    driver.click("Drop line")
    driver.click("More")
    driver.click("Slots along the bottom")
    bench.change(lambda board: board.model_copy(update={"marble": None}))  # so that nothing has to roll
    driver.click("Hand in")
    driver.assert_tidy()
    driver.key("tab")
    driver.type(None, "=Ana <b>")
    driver.click("Cancel")
    driver.click("Hand in")
    driver.type(None, "Drop")
    driver.key("return")
    assert "6 sheets of A4 or Letter" in driver.words
    driver.click("A4")
    driver.until(lambda: "Made drop-by-ana-b-2" in driver.words, waits=True)
    folder = tmp_path / "drop-by-ana-b-2"
    names = ["drop-play.html", "drop.html", "drop.pdf", "drop.yaml"]
    assert sorted(each.name for each in folder.iterdir()) == names
    assert "Drop, by =Ana &lt;b&gt;" in (folder / "drop.html").read_text("utf-8") and not any(
        earlier.iterdir()
    )
    (row,) = summaries(board_files([str(folder)]), Request(seed=1), SILENT)
    assert row.author == "=Ana <b>" and summaries_as_csv([row]).endswith(b",'=Ana <b>\r\n")


def test_share_makes_a_page_that_hides_its_answers(start, tmp_path):
    driver = start("prize-wheel")
    driver.click("Share")
    driver.assert_tidy()
    driver.click("Hide them")
    driver.key("return")
    driver.until(lambda: "Made prize-wheel-play.html" in driver.words, waits=True)
    assert '"hideAnswers": true' in (tmp_path / "prize-wheel-play.html").read_text("utf-8")


def test_the_way_back_asks_about_unsaved_work(display):
    with closing(EditorScreen(Document.blank(), leave=lambda: setattr(editor, "following", None))) as editor:
        driver = Driver(editor, 10)
        driver.click("Ramp")
        driver.resize((1024, 600))
        driver.assert_tidy()
        driver.click("Games")
        assert "Save your changes?" in driver.words
        driver.click("Don't save")
        assert driver.screen is None and editor.casual._helper._process is None


def test_stray_digits_are_hidden_and_kept():
    board = open_text(BLANK.replace("slots:", _TRIANGLE), "mine").board
    rows = {row.name: row for row in Fields(in_units(board, "in")).selection([("slots", 0)], 0)}
    assert rows["Corners"].text == "0 0; 31.5 0; 0 0.0625"
    corners = rows["Corners"].change("0 0; 31.5 0; 0 2").slots[0].figure.points
    assert corners == ((0, 0), (pytest.approx(80 / 2.54), 0), (0, 2))


def test_a_change_on_disk_waits_for_half_typed_text(start, tmp_path):
    driver = start()
    driver.click("Rules")
    driver.type("Turns", "4")
    driver.type("Stake", "12", then="end")
    (tmp_path / "mine.yaml").write_text(shipped_text("pegs"), "utf-8", newline="")
    driver.frames(10)
    driver.type(None, "5")
    driver.until(lambda: "The file has changed" in driver.words)
    assert driver.screen.bench.board.rules.stake == 125


def test_letters_that_lato_lacks_get_another_font_without_ending_the_typing(start):
    if not pygame.font.match_font("notosanscjkjp"):
        pytest.skip("no Japanese font is installed")
    assert "Lato" in theme.font_path_for("Café…") and "Lato" not in theme.font_path_for("大当たり")
    driver = start()
    driver.click("Rules")
    driver.type("Board's name", "大当", then="end")
    font = driver.screen.form.widget.font
    assert font.size("大当")[0] == theme.font_for("大当", 14, False).size("大当")[0]
    driver.type(None, "たり")
    assert driver.screen.bench.board.name == "大当たり"


def test_a_refused_value_is_not_hidden_by_saving(start):
    driver = start()
    driver.click("Rules")
    driver.type("Stake", "lots", then="end")
    driver.click("Save")
    assert "Stake: " in driver.words and "Saved" not in driver.words
    driver.click("Save")
    assert "Saved" in driver.words


def test_undo_and_redo_keys_work_from_inside_a_box(start):
    driver = start()
    driver.click("Rules")
    driver.type("Stake", "50", then="tab")
    driver.key("z", CTRL)
    assert driver.screen.bench.board.rules.stake == 200
    driver.key("y", CTRL)
    assert driver.screen.bench.board.rules.stake == 50


def test_a_huge_edge_keeps_all_its_digits(start):
    driver = start()
    driver.click("Rules")
    driver.type("Prize of green", "999999999")
    text, place = next(each for each in driver.screen.canvas.texts if each[0].endswith("%"))
    size = round(160 / len(text))
    assert place.width == theme.font_for(text, size, True).size(text)[0]
