"""The editor's document and edits, with no window."""

import random
from functools import partial

import pytest

import lightyear
from lightyear.board.changing import arranging, shapes
from lightyear.board.geometry.layout import lay_out
from lightyear.board.loading import open_board, shipped_text
from lightyear.board.model import FIGURES, SlotGroup, figures_for
from lightyear.ui.editor.document import Document
from lightyear.ui.editor.fields import Fields
from lightyear.ui.editor.workbench import Workbench

COMMENTED = """\
units: cm  # tape measure
table: {shape: rectangle, width: 100, height: 100}
slots:
  # the left cup
  - {shape: circle, diameter: 4 in, at: [-20, 0], outcome: 1}  # small
  # the middle cup
  - shape: circle  # plain
    diameter: 10
    outcome: 2
  # the right cup
  - {shape: circle, diameter: 10, at: [20, 0], outcome: 3}  # best
rules: {stake: $2}
"""


def bench_on(path, data):
    path.write_bytes(data)
    return Workbench(Document(open_board(path)))


def change_selected(bench, edit):
    bench.change(lambda board: edit(board, bench.selection))


TYPED = ["3", "0.5", "12", "-1", "0", "", "1,5", "7 in", "blue", "a: #b"]
turn, flip = partial(arranging.turned, degrees=30), partial(arranging.flipped, axis=1)


def random_edit(bench, draw):
    bench.mirrors = draw.random() < 0.3
    board = bench.board
    items = [(kind, index) for kind in shapes.KINDS for index in range(len(getattr(board, kind)))]
    bench.selection = tuple(draw.sample(items, min(len(items), draw.choice([1, 1, 2]))))
    point = draw.uniform(-30, 30), draw.uniform(-30, 30)
    kind = draw.randrange(7) if items else 0
    if kind == 0:
        where, shape = draw.choice(shapes.KINDS), draw.choice(list(FIGURES))
        where = where if shape in figures_for(SlotGroup) else "obstacles"
        bench.change(lambda board: shapes.added(board, where, shape, point))
    elif kind == 1:
        change_selected(
            bench, draw.choice([shapes.deleted, shapes.duplicated, shapes.broken_apart, turn, flip])
        )
    elif kind == 2:
        bench.nudge((0.1, -2))
    elif kind == 3 and (handles := bench.handles(0.3)):
        bench.change(lambda _: draw.choice(handles).drag(point))
    elif kind == 4:
        bench.travel(draw.choice([bench.document.undo, bench.document.redo]))
    else:
        page = Fields(board)
        pages = [
            page.selection(bench.selection, 0),
            page.table(),
            page.marble(),
            page.rules(),
            page.outcome(0),
        ]
        field = draw.choice(draw.choice([fields for fields in pages if fields]))
        text = draw.choice(list(field.choices) or TYPED)
        bench.change(lambda _: field.change(text))


@pytest.mark.parametrize("seed", range(5))
def test_any_edits_undo_to_the_original_and_save_to_the_same_board(seed, tmp_path):
    text = [shipped_text("lightyear"), shipped_text("pegs").replace("\n", "\r\n"), COMMENTED][seed % 3]
    data = text.encode(["utf-8", "utf-16"][seed % 2])
    bench, draw = bench_on(tmp_path / "board.yaml", data), random.Random(seed)
    for _ in range(25):
        random_edit(bench, draw)
    assert bench.document.is_changed
    bench.document.save(tmp_path / "board.yaml")
    assert open_board(tmp_path / "board.yaml").board == bench.board
    while bench.document.can_undo:
        bench.travel(bench.document.undo)
    bench.document.save(tmp_path / "board.yaml")
    assert (tmp_path / "board.yaml").read_bytes() == data


def test_deleting_a_slot_leaves_the_other_comments_with_their_owners(tmp_path):
    bench = bench_on(tmp_path / "board.yaml", COMMENTED.encode())
    bench.selection = (("slots", 1),)
    change_selected(bench, shapes.deleted)
    middle = COMMENTED[COMMENTED.index("  # the middle") : COMMENTED.index("  # the right")]
    assert bench.document.text == COMMENTED.replace(middle, "")


def test_breaking_rings_apart_keeps_every_slot_where_it_was():
    bench = Workbench(Document(open_board()))
    before = [slot.outline.bounds for slot in lay_out(bench.board).slots]
    bench.selection = (("slots", 0), ("slots", 1))
    change_selected(bench, shapes.broken_apart)
    assert len(bench.board.slots) == 15 and len(bench.selection) == 14
    for slot, bounds in zip(lay_out(bench.board).slots, before, strict=True):
        assert slot.outline.bounds == pytest.approx(bounds, abs=1e-4)
    assert lightyear.area_odds(bench.board).house_edge == pytest.approx(0.72547142, abs=1e-8)
