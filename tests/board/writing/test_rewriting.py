import json
import re
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

from lightyear.board.loading import shipped_boards, shipped_text
from lightyear.board.model import (
    Circle,
    Grid,
    Launcher,
    Marble,
    ObstacleGroup,
    Outcome,
    Polygon,
    Rectangle,
    Ring,
    Sector,
    Shape,
    SlotGroup,
    Trapezoid,
)
from lightyear.board.reading.whole_board import read_board
from lightyear.board.writing.rewriting import rewrite
from lightyear.files.errors import InputError

BLOCK = """\
# heading
Name: 'Fair'
units: in

table:
  shape: rectangle
  width: 12 cm  # wide
  height: 40
  Tilt: 5°

marble: {radius: 0.25}

launcher:
  at: [0, -15]
  angle: 0
  speed: [1 m/s, 90]

slots:
  # slot0 above
  - shape: circle  # slot0 beside
    diameter: 2  # slot0 size
    outcome: Red
    # slot0 below
  # slot1 above
  - at: [3, 4]  # slot1 beside
    shape: polygon
    points: [[0, 0], [1, 0], [0, 1]]
    ring: {radius: 5, count: 2}
    outcome: [big, $4]

rules:
  stake: $200

outcomes:
  red:
  big: {prize: "10"}  # the best
"""
SHARED = """\
units: cm
table: {shape: circle, diameter: &size 100}
target: {shape: circle, diameter: *size}
slots:
- &hole  # slot0
  shape: circle
  diameter: 2
  at: &spot [1, 2]
  outcome: 1
- <<: *hole  # slot1
  outcome: 2
- *hole  # slot2
- ring: {radius: 1, count: 2}  # slot3
  shape: circle
  radius: 1
  at: *spot
  outcome:
  - 1
  - 2
obstacles:
- {<<: &peg {shape: circle, radius: 1}, bounce: 50%}
- {<<: [*peg], at: *spot}
rules: {stake: 2}"""
FLOW = """\
{units: cm, table: {shape: circle, diameter: 100},
 slots: [
   # slot0 above
   {shape: circle, diameter: "1,5", outcome: red},  # slot0 beside
   {shape: sector,  # slot1 inside
    radius: 3, outcome: green},
 ],
 obstacles: [], rules: {stake: 2 €}, outcomes: {red:, green}}
"""
PLAIN = YAML(typ="safe").load(shipped_text("lightyear"))
TEXTS = [
    BLOCK,
    "\ufeff```yaml\r\n" + BLOCK.replace("\n", "\r\n") + "```\r\n",
    SHARED,
    FLOW,
    json.dumps(PLAIN, indent=2),
    json.dumps(PLAIN),
]
PEG = ObstacleGroup(figure=Circle(radius=1), at=(1, 2))
SLOT = SlotGroup(figure=Circle(radius=1), outcome=("7",))


def board_of(text):
    reading = read_board(text)
    assert reading.problems == ()
    return reading.board


def changed(value, path, new):
    """A copy with `new` at a dotted path. An index one past the end appends."""
    if not path:
        return new
    step, _, rest = path.partition(".")
    if isinstance(value, tuple):
        index = int(step)
        return (*value[:index], changed(value[index], rest, new) if rest else new, *value[index + 1 :])
    return value.model_copy(update={step: changed(getattr(value, step), rest, new)})


def rewritten(text, changes, **sources):
    board = board_of(text)
    for path, value in changes.items():
        board = changed(board, path, value)
    return rewrite(text, board, **sources)


@pytest.mark.parametrize("text", [*TEXTS, *map(shipped_text, shipped_boards())], ids=lambda text: "")
def test_an_unchanged_board_keeps_its_text(text):
    assert rewrite(text, board_of(text)) == text


BLOCK_CASES = [
    ({"table.figure.width": 5.118110236220472}, "12 cm", "13 cm"),
    ({"table.figure.width": 0.1 + 0.2}, "12 cm", "0.30000000000000004"),
    ({"table.tilt": 6}, "5°", "6°"),
    ({"table.tilt": None}, "  Tilt: 5°\n", ""),
    ({"table.bounce": 0.5}, "5°\n", "5°\n  bounce: 0.5\n"),
    ({"rules.stake": Decimal(250)}, "$200", "$250"),
    ({"name": "Jo's: #1"}, "'Fair'", "'Jo''s: #1'"),
    ({"marble.radius": 0.5}, "0.25", "0.5"),
    ({"marble": None}, "marble: {radius: 0.25}\n\n", ""),
    ({"target": Shape(figure=Circle(radius=2))}, "5°\n", "5°\n\ntarget:\n  shape: circle\n  diameter: 4\n"),
    ({"launcher.angle": (3, 3)}, "angle: 0", "angle: 3"),
    ({"launcher.angle": (0, 3)}, "angle: 0", "angle: [0, 3]"),
    ({"slots.0.figure.radius": 1.5}, "diameter: 2", "diameter: 3"),
    ({"slots.0.outcome": ("red", "big")}, "outcome: Red", "outcome: [Red, big]"),
    ({"slots.1.outcome": ("big",)}, "[big, $4]", "big"),
    ({"slots.1.outcome.1": "5", "outcomes.2": Outcome(name="5", prize=5)}, "$4", "$5"),
    ({"slots.1.ring.start": 10}, "count: 2", "count: 2, start: 10"),
    ({"slots.1.figure.points": ((0, 0), (1, 0), (1, 1), (0, 1))}, "[1, 0]", "[1, 0], [1, 1]"),
    (
        {"slots.0.figure": Rectangle(width=1, height=2)},
        "circle  # slot0 beside\n    diameter: 2  # slot0 size",
        "rectangle  # slot0 beside\n    width: 1\n    height: 2\n    # slot0 size",
    ),
    (
        {"slots.2": SLOT, "outcomes.4": Outcome(name="7", prize=7)},
        "$4]\n",
        "$4]\n  - shape: circle\n    diameter: 2\n    outcome: 7\n",
    ),
    (
        {"obstacles": (PEG,)},
        "rules:",
        "obstacles:\n  - shape: circle\n    diameter: 2\n    at: [1, 2]\n\nrules:",
    ),
    ({"outcomes.0.prize": Decimal(1)}, "red:", "red: {prize: 1}"),
    ({"outcomes.1.prize": Decimal(20)}, '"10"', '"20"'),
    ({"outcomes.1.color": "#102030"}, '"10"', '"10", color: "#102030"'),
    ({"outcomes.1.name": "a, b", "slots.1.outcome.0": "a, b"}, "[big", '["a, b"', "  big:", "  a, b:"),
    ({"outcomes.3.then": "retry"}, "best\n", "best\n  miss: {then: retry}\n"),
    ({"outcomes.4": Outcome(name="small")}, "best\n", "best\n  small: {prize: 0}\n"),
    ({"currency": "€"}, "$", "€", "units:", "currency: €\nunits:"),
]
SHARED_CASES = [
    ({"target.figure.radius": 40}, "*size", "80"),
    ({"table.figure.radius": 60}, "&size 100", "&size 120", "*size", "100"),
    ({"slots.1.figure.radius": 2}, "  outcome: 2\n", "  outcome: 2\n  diameter: 4\n"),
    ({"slots.3.at": (1, 3)}, "  at: *spot\n", "  at: [1, 3]\n"),
    ({"slots.3.ring": None}, "ring: {radius: 1, count: 2}  # slot3", "# slot3"),
    ({"obstacles.0.bounce": 0.25}, "50%", "25%"),
    ({"obstacles.0.bounce": None}, ", bounce: 50%", ""),
    ({"outcomes.2.then": "retry"}, "{stake: 2}", "{stake: 2}\noutcomes: {miss: {then: retry}}"),
]


@pytest.mark.parametrize(
    ("text", "case"),
    [*((BLOCK, case) for case in BLOCK_CASES), *((SHARED, case) for case in SHARED_CASES)],
    ids=lambda value: "" if isinstance(value, str) else next(iter(value[0])),
)
def test_only_the_changed_text_changes(text, case):
    changes, *pairs = case
    expected = text
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        expected = expected.replace(old, new)
    assert rewritten(text, changes) == expected


@pytest.mark.parametrize("text", [BLOCK, TEXTS[1]], ids=["lf", "crlf"])
def test_a_deleted_slot_takes_its_own_comments(text):
    first, second = board_of(text).slots
    start, middle = text.index("  # slot0 above"), text.index("  # slot1 above")
    end = text.index("\n", text.index("$4]")) + 1
    assert rewritten(text, {"slots": (second,)}, slot_sources=[1]) == text[:start] + text[middle:]
    assert rewritten(text, {"slots": (first,)}) == text[:middle] + text[end:]
    assert rewritten(text, {"slots": ()}) == (text[:start] + text[end:]).replace("slots:", "slots: []")


def test_deleting_an_anchor_writes_out_its_uses():
    result = rewritten(SHARED, {"slots": board_of(SHARED).slots[1:]}, slot_sources=[1, 2, 3])
    written_out = (
        "- shape: circle\n  diameter: 2\n  at: [1, 2]\n  # slot1\n  outcome: 2\n"
        "- {shape: circle, diameter: 2, at: [1, 2], outcome: 1}  # slot2\n"
    )
    start, end = SHARED.index("- &hole"), SHARED.index("- ring")
    assert result == SHARED[:start] + written_out + SHARED[end:].replace("*spot", "[1, 2]")


def test_items_in_brackets_come_and_go_with_their_commas():
    first, second = board_of(FLOW).slots
    result = rewritten(FLOW, {"slots": (second, first)}, slot_sources=[1, None])
    start, end = FLOW.index("   # slot0 above"), FLOW.index("   {shape: sector")
    added = "green},\n   {\n     shape: circle,\n     diameter: 1.5,\n     outcome: red\n   },\n"
    assert result == FLOW[:start] + FLOW[end:].replace("green},\n", added)
    assert rewritten(FLOW, {"slots.0.figure.radius": 1.25}) == FLOW.replace("1,5", "2,5")


def test_new_units_keep_lengths_that_name_their_own():
    result = rewritten(BLOCK, {"units": "cm", "table.figure.width": 12, "launcher.speed.0": 100})
    assert result == BLOCK.replace("units: in", "units: cm")


def test_json_stays_json():
    changes = {"obstacles": (PEG,), "table.rotate": 3, "target": None, "slots.2.outcome": ("red", "green")}
    for text in TEXTS[-2:]:
        result = json.loads(rewritten(text, changes))
        assert result["obstacles"] == [{"shape": "circle", "diameter": 2, "at": [1, 2]}]


def test_a_name_that_comes_from_the_file_is_not_written():
    assert rewrite(SHARED, read_board(SHARED, "mine.yaml").board, source_name="mine.yaml") == SHARED


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"table.figure.top_radius": 30}, "^'top_radius' is 30, more than half"),
        ({"table.tilt": 100}, "^'tilt' must be from 0 to 90"),
        ({"slots.0.outcome": ("nothing",)}, "^unknown outcome 'nothing'"),
        ({"name": "two  spaces"}, "'name' would not read back"),
    ],
)
def test_what_a_file_cannot_hold_is_refused(changes, message):
    with pytest.raises(InputError, match=message):
        rewritten(BLOCK, changes)


FIGURES = [
    Circle(radius=1 / 3),
    Rectangle(width=4, height=3, top_radius=1),
    Trapezoid(bases=(1, 2), height=3),
    Sector(radius=4, sweep=30),
    Polygon(points=((0, 0), (2, 0), (2, 2), (0, 1))),
    Polygon(points=((0, 0), (2, 0), (0, 1))),
]
TOP_CHANGES = {
    "name": ["null", "a: b", "[x]"],
    "currency": ["£", "chips"],
    "units": ["mm", "ft"],
    "target": [None, Shape(figure=FIGURES[1])],
    "marble": [None, Marble(radius=0.7)],
    "launcher": [None, Launcher(at=(0, 1), angle=(2, 2), speed=(1, 2.5))],
    "table.tilt": [None, 7.5],
    "table.figure": FIGURES,
    "rules.stake": [Decimal("1.125"), Decimal(3000)],
    "rules.turns": [1, 4],
}


def edit_outcomes(board, pick):
    index = pick(range(len(board.outcomes)))
    name, fresh = board.outcomes[index].name, pick(["one, two", "#1", "blue", "12"])
    action = pick(["prize", "then", "color", "add", "rename", "remove"])
    values = {"prize": Decimal("-2.5"), "then": "game_over", "color": "#123456"}
    if action in values:
        return changed(board, f"outcomes.{index}.{action}", values[action])
    if name == "miss" or fresh in {outcome.name for outcome in board.outcomes}:
        return board
    if action == "add":
        return changed(board, "outcomes", (*board.outcomes, Outcome(name=fresh)))
    if action == "rename":
        board = changed(board, f"outcomes.{index}.name", fresh)
    else:
        board, fresh = (
            changed(board, "outcomes", board.outcomes[:index] + board.outcomes[index + 1 :]),
            "miss",
        )
    for place, group in enumerate(board.slots):
        names = tuple(fresh if each == name else each for each in group.outcome)
        board = changed(board, f"slots.{place}.outcome", names)
    return board


def edit_groups(board, key, sources, pick):
    groups, action = list(getattr(board, key)), pick(["change", "change", "add", "remove"])
    if action == "add" or not groups:
        index = pick(range(len(groups) + 1))
        groups.insert(index, changed(SLOT, "outcome", ("miss",)) if key == "slots" else PEG)
        sources.insert(index, None)
    elif action == "remove":
        index = pick(range(len(groups)))
        del groups[index], sources[index]
    else:
        index, names = pick(range(len(groups))), [outcome.name for outcome in board.outcomes]
        own = {"outcome": tuple(pick(names) for _ in range(pick([1, 2, 3])))}
        updates = [
            own if key == "slots" else {"bounce": pick([None, 0.9])},
            {"figure": pick(FIGURES)},
            {"at": (1e-9, -0.1 - 0.2), "rotate": 15},
            {"ring": pick([None, Ring(radius=2, count=6)]), "grid": None},
            {"ring": None, "grid": Grid(columns=2, rows=3, spacing=(1, 2), stagger=True)},
        ]
        groups[index] = groups[index].model_copy(update=pick(updates))
    return changed(board, key, tuple(groups))


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.sampled_from(TEXTS), st.randoms(use_true_random=True))
def test_any_edits_read_back_and_keep_the_surviving_slots_comments(text, random):
    board, pick = board_of(text), random.choice
    sources = {key: list(range(len(getattr(board, key)))) for key in ("slots", "obstacles")}
    for _ in range(pick(range(1, 12))):
        part = pick(["top", "outcomes", "slots", "slots", "obstacles"])
        if part == "top":
            path = pick(list(TOP_CHANGES))
            board = changed(board, path, pick(TOP_CHANGES[path]))
        elif part == "outcomes":
            board = edit_outcomes(board, pick)
        else:
            board = edit_groups(board, part, sources[part], pick)

    result = rewrite(text, board, slot_sources=sources["slots"], obstacle_sources=sources["obstacles"])

    assert board_of(result).model_dump(exclude={"outcomes"}) == board.model_dump(exclude={"outcomes"})
    for comment in re.finditer(r"# slot(\d)[ \w]*", text):
        assert result.count(comment[0]) == (int(comment[1]) in sources["slots"])
    if text in TEXTS[-2:]:
        json.loads(result)
    if "\r" in text:
        assert result.count("\r\n") == result.count("\n") == result.count("\r")


def test_a_shape_that_was_already_faulty_can_be_moved_but_excuses_no_other():
    text = (
        "units: cm\ntable: {shape: circle, diameter: 90}\nrules: {stake: 1}\nslots:\n"
        "  - {shape: rectangle, width: 4, height: 4, at: [-20, 0], outcome: 1}\n"
        "  - {shape: rectangle, width: 4, height: 4, top_radius: 9, at: [0, 0], outcome: 1}\n"
    )
    board = read_board(text).board
    moved = changed(board, "slots.1.at", (5, 0))
    assert rewrite(text, moved) == text.replace("[0, 0]", "[5, 0]")
    assert "-20" not in rewrite(text, changed(board, "slots", board.slots[1:]), slot_sources=[1])
    with pytest.raises(InputError, match="'top_radius' is 7"):
        rewrite(text, changed(board, "slots.0.figure.top_radius", 7))
