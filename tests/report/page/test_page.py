import base64
import json
import re
import shlex
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from builders import run

from lightyear.analysis.progress import SILENT
from lightyear.analysis.request import Request
from lightyear.analysis.write_up import write_up
from lightyear.board.loading import open_text, shipped_text
from lightyear.report.page.tree import turn_tree
from lightyear.report.wording.working.steps import full_working


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.addresses, self.texts = set(), [], []
        self.links, self.ids, self.source = set(), set(), path.read_text(encoding="utf-8")
        self.feed(self.source)
        self.text = " ".join(" ".join(self.texts).split())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        for key, value in attributes:
            if key == "id":
                self.ids.add(value)
            elif key == "href" and value.startswith("#"):
                self.links.add(value[1:])
            elif key in ("src", "href"):
                self.addresses.append(value)

    def handle_data(self, data):
        self.texts.append(data)


def report(folder, *arguments):
    done = run("report", *arguments, "-o", "page.html", cwd=folder)
    assert done.returncode == 0, done.stderr
    assert (folder / "page.html").stat().st_size < 3_000_000
    return Page(folder / "page.html")


def commands_checked(page, folder):
    """The names of the page's commands, after `report`. Each must print only figures that the page has."""
    commands = [line for text in page.texts for line in text.splitlines() if line.startswith("lightyear ")]
    figure = r"[-−]?\$[\d,.]*\d|[-−]?[\d,.]+%"
    on_page = set(re.findall(figure, page.text))
    for command in commands[1:]:
        output = run(*shlex.split(command)[1:], cwd=folder).stdout
        # Only the terminal has the rows of a night's histogram.
        printed = set(re.findall(figure, re.sub(r"(?s)Profit(,| by area).*?\n\n", "", output)))
        assert printed and not printed - on_page, command
        assert all(line.split(": ")[-1].strip() in page.text for line in output.splitlines() if " ÷ " in line)
    return [command.split()[1] for command in commands[1:]]


def tree_sums(page):
    """For each turn and method, the sum of the branches' percentages."""
    for branches in re.findall(r'(?s)<div class="turn">.*?<ul>(.*?)</ul>', page.source):
        rows = [re.findall(r'"chance[^>]*>([\d.]+)%', branch) for branch in branches.split("<li>")[1:]]
        for column in zip(*rows, strict=True):
            rounding = sum(0.5 / 10 ** len(cell.partition(".")[2]) for cell in column)
            yield pytest.approx(sum(map(float, column)), abs=rounding)


def test_the_page_answers_first_and_holds_every_figure_of_the_commands_that_it_names(tmp_path):
    (tmp_path / "tally.csv").write_text("outcome,count\nred,20\ngreen,6\nyellow,17\njackpot,1\nmiss,6\n")
    page = report(tmp_path, "--seed", 5, "--shots", 5000, "--tallies", "tally.csv")
    assert len(page.addresses) == 8 and all(address.startswith("data:") for address in page.addresses)
    assert page.links and page.links <= page.ids
    top = page.text.partition("Contents")[0]
    for words in ("The house wins.", "can beat the house", "the weakest player who", "A float is"):
        assert words in top
    assert "fitted to 50 real shots" in top and "so far, but are too few" in page.text
    assert "the stake is the price" in top and "`" not in page.text
    assert top.index("could leave a real table") < top.index("What should I bring?")
    assert list(tree_sums(page)) == [100] * 6 and "How exact must" in page.text
    assert commands_checked(page, tmp_path) == ["odds", "edge", "skill", "night", "compare"]


def test_another_pi_reaches_every_command_and_contrary_tallies_come_first(tmp_path):
    hole = {"shape": "circle", "radius": 40, "outcome": 900}
    table = {"shape": "rectangle", "width": 100, "height": 100}
    board = {"units": "cm", "table": table, "slots": [hole], "rules": {"stake": 500}}
    (tmp_path / "a.yaml").write_text(json.dumps(board))
    (tmp_path / "tally.csv").write_text("outcome,count\n900,80\nmiss,20\n")
    page = report(tmp_path, "a.yaml", "--pi", "3.14", "--tallies", "tally.csv")
    # 500 − 900 × 3.14 × 40² ÷ 100², and 500 − 900 × 80 ÷ 100.
    assert "$452.16" in page.text and "loses about $220" in page.text
    assert page.text.index("The real tallies do not fit") < page.text.index("The players win. By the tallies")
    assert "By the tallies, the house should lose about $22,000 in 100 games" in page.text
    assert commands_checked(page, tmp_path) == ["odds", "night", "compare"]


@pytest.mark.parametrize(("count", "limit"), [(16, None), (16, 2), (50, 0)])
def test_every_turn_of_the_tree_adds_to_100(count, limit):
    names = ["again", "stop", *range(count - 2)]
    ring = {"shape": "sector", "radius": 10, "ring": {"radius": 0, "count": count}, "outcome": names}
    board = {
        "units": "cm",
        "table": {"shape": "circle", "radius": 10},
        "slots": [ring],
        "rules": {"stake": 9, "turns": 4} | ({} if limit is None else {"retry_limit": limit}),
        "outcomes": {"again": {"then": "retry"}, "stop": {"then": "game_over"}},
    }
    study = write_up(open_text(json.dumps(board), "wheel"), Request(seed=1), None, 1, None, SILENT)
    tree = turn_tree(study, full_working(study.board, study.area))
    for turn in tree:
        chances = [float(branch.chances[0][:-1]) for branch in turn.branches]
        assert sum(chances) == pytest.approx(100, abs=0.005 * len(chances))
    stops = 1 / (count - 1) if limit is None else sum(count ** -(shot + 1) for shot in range(limit + 1))
    assert [turn.reached for turn in tree] == [["100%"], [f"{1 - stops:.2%}"], [f"{(1 - stops) ** 3:.2%}"]]
    assert all(turn.step.endswith(turn.reached[0]) for turn in tree[1:])


def test_an_area_only_page_keeps_names_as_text(tmp_path):
    name = "<script>alert(1)</script> Колесо 大当たり {{7*7}} $x$"
    text = re.sub(r"name: .*", f"name: '{name}'", shipped_text("prize-wheel")).replace("blue", "'<b>青&</b>'")
    (tmp_path / "wheel.yaml").write_text(text, encoding="utf-8")
    assert run("report", "wheel.yaml", "--pi", "3.14", "-o", "page.html", cwd=tmp_path).returncode == 0
    page = Page(tmp_path / "page.html")
    assert "script" not in page.tags and name in page.text and "<b>青&</b>" in page.text
    assert "the edge is 15.00%" in page.text and "3.14 × 40²" in page.text and "who aim" not in page.text
    assert "How exact" not in page.text
    drawing = ElementTree.fromstring(base64.b64decode(page.addresses[1].split(",")[1]))
    assert "<b>青&</b>" in "".join(drawing.itertext())
