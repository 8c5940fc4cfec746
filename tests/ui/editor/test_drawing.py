"""Drawing, arranging, copying and finishing, through real events. No live figures are started."""

import math
from contextlib import closing

import pytest
from driver import Driver, pygame

from lightyear.analysis.live.estimates import LiveEdge
from lightyear.board.geometry.layout import lay_out
from lightyear.board.loading import open_text
from lightyear.ui import theme
from lightyear.ui.editor.document import Document
from lightyear.ui.editor.editor_screen import EditorScreen

CTRL, SHIFT = pygame.KMOD_LCTRL, pygame.KMOD_LSHIFT
TEXT = """\
units: cm
table: {shape: rectangle, width: 80, height: 1.4 m, tilt: 6}  # one sheet
marble: {diameter: 1.6}
launcher: {at: [0, -62], angle: [-25, 25], speed: [90, 190]}
slots:
  - {shape: circle, diameter: 6, at: [0, 40], ring: {radius: 14, count: 4}, outcome: [gold, 1]}
obstacles:
  - {shape: circle, diameter: 2, at: [-20, 0]}
  - {shape: circle, diameter: 2, at: [-11.3, -10]}
  - {shape: circle, diameter: 4, at: [20, -20]}
rules: {stake: 1}
outcomes:
  gold: {prize: 5}
"""


class Hand(Driver):
    @property
    def board(self):
        return self.screen.bench.board

    def stroke(self, start, end=None, button=1):
        place = self.screen.stage.projection.to_screen
        self.drag(place(*start), place(*(end or start)), button=button)

    def handle(self, tip):
        return next(
            each.place for each in self.screen.bench.handles(self.screen.stage.pixel) if tip in each.tip
        )


@pytest.fixture
def hand(display, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(LiveEdge, "follow", lambda *_: None)
    with closing(EditorScreen(Document(open_text(TEXT, "mine")))) as editor:
        yield Hand(editor, 60)


def test_a_small_selected_peg_is_moved_and_lines_up_with_another(hand):
    hand.stroke((-20, 0))
    hand.stroke((-19.4, -0.6), (-11.2, 11))
    assert hand.board.obstacles[0].at == (-11.3, 12) and hand.board.obstacles[0].figure.radius == 1
    x, y = hand.handle("resize")
    hand.stroke((x, y), (x + 0.7, y - 0.7))
    assert hand.board.obstacles[0].figure.radius == 2


def test_a_selection_shares_its_fields_and_is_aligned_and_spread(hand):
    hand.stroke((-30, 8), (30, -30))
    assert "mixed" in hand.words
    hand.type("Diameter, cm", "3")
    hand.click("Align top")
    hand.click("Distribute across")
    assert [(*peg.at, peg.figure.radius) for peg in hand.board.obstacles] == [
        (x, 0, 1.5) for x in (-20, 0, 20)
    ]
    hand.stroke(hand.handle("turn"), (30, 0))
    assert [peg.at for peg in hand.board.obstacles] == [(0, 20), (0, 0), (0, -20)]
    hand.assert_tidy()


def test_one_copy_of_a_ring_is_singled_out_and_given_a_new_outcome(hand):
    hand.stroke((14, 40))
    hand.stroke((14, 40))
    assert hand.screen.bench.selection == (("slots", 1),)
    hand.click("New outcome")
    hand.type("Prize of green", "7")
    assert (
        hand.board.slot_outcomes == ("gold", "green", "gold", "1")
        and "green: {prize: 7}" in hand.screen.bench.document.text
    )
    hand.click("Rules")
    hand.stroke((0, 54))
    assert "More about gold" in hand.words


def test_mirror_mode_draws_moves_and_deletes_twins(hand):
    hand.key("m")
    hand.key("n")
    for corner in ((8, -30), (30, -30), (30, -40), (8, -30)):
        hand.stroke(corner)
    hand.key("escape")
    hand.stroke((26, -33), (30.1, -33))
    right, left = (piece.outline.bounds for piece in lay_out(hand.board).obstacles[3:])
    assert (right, left) == ((11, -40, 33, -30), (-33, -40, -11, -30))  # level with a slot's side
    hand.stroke((30, -33), button=3)
    hand.click("Cut")
    assert hand.screen.bench.document.text == TEXT


def test_shapes_are_pasted_on_another_board_in_its_units(hand):
    hand.stroke((14, 40))
    hand.key("c", CTRL)
    hand.click("New")
    hand.assert_tidy()
    hand.click("Blank table")
    hand.click("Table")
    hand.type("Width, cm", "80")
    hand.type("Height, cm", "140")
    hand.choose("Units", 0)
    hand.key("v", CTRL)
    (ring,) = hand.board.slots
    assert (hand.board.table.figure.width, ring.at, ring.ring.radius) == (800, (0, 400), 140)
    assert {each.name: each.prize for each in hand.board.outcomes} == {"gold": 5, "1": 1, "miss": 0}
    pygame.scrap.put_text("no board")
    hand.key("v", CTRL)
    assert "holds no shapes" in hand.words


def test_units_go_there_and_back(hand):
    hand.click("Table")
    hand.choose("Units", 3)
    assert (
        hand.board.launcher.speed[0] == pytest.approx(90 / 2.54)
        and "1.4 m" in hand.screen.bench.document.text
    )
    hand.choose("Units", 1)
    assert hand.screen.bench.document.text == TEXT


def test_the_launchers_range_and_line_have_handles(hand):
    hand.stroke((0, -62))
    x, y = hand.handle("fastest")
    hand.stroke((x, y), (x, y - 5))
    hand.stroke(hand.handle("aim to this side"), (-20, -42))
    hand.stroke(hand.handle("Drag out a line"), (12, -62))
    launcher = hand.board.launcher
    assert launcher.angle == (-45, 25) and launcher.to == (12, -62) and 90 < launcher.speed[1] < 190


def test_an_arc_of_pegs_follows_the_drag(hand):
    hand.key("a")
    trail = [
        (20 * math.cos(math.radians(turn)), 20 * math.sin(math.radians(turn)) - 50)
        for turn in range(180, -1, -30)
    ]
    first, *rest = (hand.screen.stage.projection.to_screen(*point) for point in trail)
    hand.drag(first, first, release=False)
    for place in rest:
        hand.post(pygame.MOUSEMOTION, pos=place, rel=(0, 0), buttons=(1, 0, 0))
    hand.post(pygame.MOUSEBUTTONUP, pos=place, button=1)
    arc = hand.board.obstacles[-1]
    assert (arc.at, arc.ring.radius, arc.ring.start, arc.ring.sweep) == ((0, -50), 20, -90, 180)


def test_save_as_a_drawing_makes_one_that_can_be_dropped_back(hand, tmp_path):
    hand.click("Save as")
    hand.key("return")
    hand.type(None, "cut.png")
    assert "must end in .yaml" in hand.words
    hand.type("File name", "cut.svg")
    hand.until(lambda: "Made cut.svg" in hand.words, waits=True)
    assert [path.name for path in tmp_path.iterdir()] == ["cut.svg"]
    hand.key("return")
    hand.post(pygame.DROPFILE, file=str(tmp_path / "cut.svg"))
    hand.until(lambda: "with 4 slots" in hand.words, waits=True)
    document = hand.screen.bench.document
    assert len(hand.board.slot_outcomes) == 4 and document.is_changed and document.file.path is None


DRAWING = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 6 10">
<g fill="none" stroke="red" stroke-width=".01">
<rect width="6" height="10"/><circle cx="3" cy="2" r="1"/><path d="M1 5H5" stroke-dasharray=".1"/>
<path d="M2 6H4V8H2Z" stroke-width=".1"/></g></svg>"""


def test_a_drawing_lies_under_its_board_and_its_guesses_are_corrected(hand, tmp_path):
    def color_at(x, y):
        across, down = hand.screen.stage.projection.to_screen(x, y)
        return hand.screen.canvas.surface.get_at((int(across), int(down)))[:3]

    (tmp_path / "plan.svg").write_text(DRAWING)
    hand.post(pygame.DROPFILE, file=str(tmp_path / "plan.svg"))
    hand.until(lambda: "must be 2 cm to 50 m" in hand.words.replace(" | ", " "), waits=True)
    hand.type("Real width", "60 cm", then="tab")
    hand.click("Try again")
    hand.until(lambda: "The table is 60 × 100 cm" in hand.words, waits=True)
    hand.type("Real width", "12 in")
    hand.until(lambda: "The table is 12 × 20 in" in hand.words, waits=True)
    assert "Dashed lines were left out" in hand.words and color_at(1, 0) == theme.CORAL
    hand.assert_tidy()

    hand.stroke((0, 6))
    hand.click("Make it an obstacle")
    assert not hand.board.slots and hand.board.obstacles[1].figure.radius == 2
    hand.key("o")
    assert [(each.at, each.figure.radius) for each in hand.board.slots] == [((0, 6), 2)]
    hand.stroke((2, -4))
    hand.click("Make it a slot")
    assert lay_out(hand.board).slots[1].outline.polygon().area == pytest.approx(16)
    assert not hand.board.obstacles and not hand.screen.bench.errors

    hand.key("escape")
    hand.type("Real width", "24 in")
    assert "Save your changes?" in hand.words
    hand.click("Cancel")
    hand.click("Put the drawing away")
    assert color_at(1, 0) != theme.CORAL and len(hand.board.slots) == 2
