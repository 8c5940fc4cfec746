import pickle
import re
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lightyear import load_board
from lightyear.board.loading import open_board, open_text, shipped_text
from lightyear.board.problems import BoardError
from lightyear.board.reading.outcomes import fold_outcome
from lightyear.board.reading.whole_board import read_board
from lightyear.board.text.tree import Item

CLEAN = shipped_text("lightyear")


def changed(*pairs):
    text = CLEAN
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new, 1)
    return text


def test_the_reference_board_value_by_value():
    board = load_board()
    assert (board.table.figure.width, board.table.at, board.table.tilt) == (160, (0, -45), 5)
    assert (board.marble.radius, board.target.figure.radius, board.launcher.speed) == (0.8, 72, (120, 300))
    assert [board.slot_outcomes.count(name) for name in ("red", "green", "yellow", "jackpot")] == [6, 5, 3, 1]
    assert [(each.name, each.prize, each.then) for each in board.outcomes[::2]] == [
        *(("jackpot", 250, "next_turn"), ("yellow", 0, "next_turn"), ("miss", 0, "retry"))
    ]


FORMS = {
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "fence": f"```yaml\r\n{CLEAN}```\r\n",
    "upper case": CLEAN.upper().replace("NAME: LIGHTYEAR", "NAME: Lightyear"),
    "tabs within lines": CLEAN.replace(": ", ":\t"),
    "spellings": changed(
        *(("game_over", "Game Over"), ("stake: 200", "stake: $200"), ("tilt: 5", "tilt: 5°")),
        *(("diameter: 1.6", "diameter: 1,6"), ("diameter: 12", "radius: 60 mm"), ("0.35", "7/20")),
        *(("turns: 3", 'turns: "3"'), ("[120, 300]", "[1.2 m/s, 300]"), ("22.5", '"22,5"')),
    ),
    "aliases": changed(("yellow: {", "yellow: &zero {"), ("red: {prize: 0,", "red: {<<: *zero,")),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_forms_give_the_clean_board(tmp_path, form, encoding):
    (path := tmp_path / "b.yaml").write_bytes(FORMS[form].encode(encoding))
    assert load_board(path) == load_board()


def find(text, *path):
    return Item(read_board(text).tree, (), 1).nearest(path, fold_outcome)


@pytest.mark.parametrize("form", FORMS)
def test_spans_point_into_the_original_text(form):
    text = FORMS[form]
    radius = find(text, "slots", 1, "ring").node.entries[0]
    assert find(text, "slots", 1, "ring", "radius").node is radius.value
    start, end, line = radius.value.span
    assert (text[start:end], line) == ("26", 36 if form == "fence" else 35)
    assert text[slice(*radius.key.span[:2])].lower() == "radius"
    assert read_board(text[:start] + "27.5" + text[end:]).board.slots[1].ring.radius == 27.5


def test_aliases_merges_and_blocks_are_known():
    text = (
        "a: &x\n  Colour: &y 'red' # why\n\n# next\nb: *x\nc: {<<: *x, d: *y}\noutcomes: {$4.0: {prize: 5}}"
    )

    def written(*path):
        return text[slice(*find(text, *path).node.span[:2])]

    assert (written("a"), written("a", "color"), written("outcomes", "4")) == (
        *("Colour: &y 'red'", "'red'", "{prize: 5}"),
    )
    assert written("b", "color") == written("c", "color") == "'red'"
    assert text[slice(*find(text, "c", "d").node.alias[:2])] == "*y"
    assert find(text, "a", "size").path == ("a",)


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("format: 1", "format: 2\nnovelty: 1", 2, "upgrade Lightyear"),
        ("units: cm\n", "", 2, "missing the key 'units'"),
        ("  width", "\twidth", 8, "tab"),
        ("[0, -45]", "[0, -45", 10, "broken YAML"),
        ("tilt: 5", "tlit: 5", 11, "Did you mean 'tilt'"),
        ("tilt: 5", "tilt: 5\n  Tilt: 6", 12, "repeated (first on line 11)"),
        ("tilt: 5", "tilt: 61", 11, "go up to 60"),
        ("tilt: 5", "tilt: !!float 5", 11, "tag '!!float'"),
        ("tilt: 5", "tilt: 1:30", 11, "not a number"),
        ("0.35", "1.01", 13, "from 0 to 1"),
        ("0.01", "-0.01", 12, "negative"),
        ("diameter: 1.6", "diameter: 0", 20, "'diameter' must be above 0"),
        ("diameter: 1.6", "diameter: .inf", 20, "finite"),
        ("diameter: 1.6", "{diameter: 1,6}", 20, "decimal comma needs quotes"),
        ("diameter: 1.6", "diameter: 1.6\n  radius: 1", 21, "both"),
        ("[27, 42]", "[27,5, 42]", 29, "decimal comma needs quotes"),
        ("[27, 42]", "[27, -42]", 29, "above 0"),
        ("[-25, 25]", "[25, -25]", 24, "high to low"),
        ("[-25, 25]", "-25,25", 24, "range [-25, 25] or the number -25.25"),
        ("[120, 300]", "[-1, 300]", 25, "negative"),
        ("[120, 300]", "[120, 3001]", 25, "30 m/s"),
        ("count: 6", "count: 5.5", 35, "whole"),
        ("count: 6", "count: 4", 36, "6 names for 4 slots"),
        ("count: 6", "count: 6e9", 33, "5,000"),
        ("outcome: jackpot", "outcome: jakpot", 39, "Did you mean 'jackpot'"),
        ("    outcome: jackpot\n", "", 37, "missing the key 'outcome'"),
        ("stake: 200", "stake: 1,500", 42, "1500 or 1.5"),
        ("outcome: jackpot", "outcome: 100 200", 39, "100200 or [100, 200]"),
        ("stake: 200", "stake: 0", 42, "above 0"),
        ("turns: 3", "turns: 101", 43, "100"),
        ("{prize: 100}", "\n    color: #ff0000", 48, 'quotes, as "#ff0000"'),
        ("{prize: 100}", "100", 47, "{prize: 100}"),
        ("{prize: 250}\n  green: {prize: 100}", "{prize: $250}\n  green: {prize: €100}", 47, "is in €"),
        ("rules:", "---\nrules:", 42, "second YAML document"),
    ],
)
def test_each_fault_gives_one_error_on_its_line(old, new, line, words):
    (error,) = open_text(changed((old, new)), "b.yaml").errors
    assert error.describe("b.yaml").startswith(f"b.yaml:{line}: ")
    assert words in error.describe()


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("#" * 2_200_000, "2 MB"),
        ("a: " + "[" * 100_000, "32"),
        ("a0: &a0 [1]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(40)), "32"),
        (
            "a0: &a0 [1]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(9)),
            "1,000,000",
        ),
        ("a: &a [*a]", "anchor"),
        (CLEAN + "obstacles: [{shape: circle, radius: 1, ring: {radius: 1, count: 20001}}]", "20,000"),
    ],
    ids=range(6),
)
def test_limits(text, limit):
    (error,) = open_text(text, "b").errors
    assert limit in error.message


def test_faults_of_reading_and_of_geometry_come_together_and_survive_pickling(tmp_path):
    (path := tmp_path / "b.yaml").write_text(
        changed(("height: 20", "height: tall"), ("diameter: 10", "diameter: 41"), ("turns", "trns"))
    )
    with pytest.raises(BoardError) as caught:
        load_board(path)
    error = pickle.loads(pickle.dumps(caught.value))
    assert [problem.line for problem in error.problems] == [30, *[37] * 6, 43]
    assert f"{path}:37: slot 9 overlaps slot 15 by 0.5 cm." in str(error)  # 20.5 + 6 - 26
    assert open_board(path).board is None


def test_numbers_as_outcomes_and_colours():
    board = read_board(
        "units: m\ntable: {shape: circle, radius: 9}\nrules: {stake: 1}\n"
        "slots: [{shape: circle, radius: 1, ring: {radius: 5, count: 6},\n"
        "  outcome: [4, 4.0, $4, -1/2, NO, 7]}]\n"
        "outcomes: {No: {Colour: '#07B'}, 7.00: {then: retry}, Sky Blue:}",
        "folder/wheel.yaml",
    ).board
    assert (board.name, board.slot_outcomes) == ("wheel", ("4", "4", "4", "-0.5", "No", "7"))
    assert [(each.name, each.prize) for each in board.outcomes] == [
        *(("No", 0), ("7", 7), ("sky blue", 0), ("4", 4), ("-0.5", Decimal("-0.5")), ("miss", 0))
    ]
    colors = [each.color for each in board.outcomes]
    assert (colors[0], colors[2], len(set(colors))) == ("#0077bb", "#87ceeb", 6)
    assert "#0072b2" not in colors  # the palette's blue, too like the first


def test_a_missing_board_gets_a_suggestion(tmp_path):
    (tmp_path / "mine.yaml").write_text(CLEAN)
    for source, words in (
        ("lightyaer", "'lightyear'?"),
        (tmp_path / "mine", "mine.yaml'?"),
        (tmp_path, "folder"),
    ):
        with pytest.raises(BoardError, match=re.escape(words)):
            load_board(source)


SCRAPS = [
    *"[]{}:,-&*!|>'\"#%?\t\n\r\x00\ud800 ",
    *(
        "<<: ",
        "&a ",
        "*a",
        "0",
        "-1",
        "1e14",
        "1e-300",
        "null",
        "[]",
        "{}",
        '"\\U99999999"',
        "%YAML 1.7\n---\n",
    ),
    *("sector", "polygon", "points", "grid", "ring", "top_radius", "sweep", "outcome", "miss", "retry"),
]


@settings(derandomize=True, database=None, max_examples=300, deadline=None)
@given(
    st.sampled_from(["lightyear", "pegs", "prize-wheel"]),
    st.lists(
        st.tuples(st.integers(0, 999), st.sampled_from(SCRAPS) | st.text(max_size=3)), min_size=1, max_size=3
    ),
)
def test_mangled_text_gives_a_board_or_errors_with_lines(name, edits):
    words = re.findall(r"[\w.]+|\s+|.", shipped_text(name))
    for index, scrap in edits:
        words[index % len(words)] = scrap
    file = open_text("".join(words), "b")
    assert file.board or file.errors
    assert all(problem.line and problem.describe().encode() for problem in (*file.errors, *file.warnings))
