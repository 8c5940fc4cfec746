import re
import warnings
from xml.etree import ElementTree

import pytest
from builders import run

from lightyear import load_board
from lightyear.board.loading import shipped_text
from lightyear.report.picture import save_board_picture

# A private-use character, which no font here has.
UNKNOWN = "\U0010fffd"


@pytest.mark.parametrize(("name", "file"), [("光年转盘 大当たり 광년", "a.png"), (UNKNOWN, "a.svg")])
def test_letters_that_can_be_shown_get_no_warning(tmp_path, name, file):
    with warnings.catch_warnings(record=True, action="always") as caught:
        save_board_picture(load_board("prize-wheel").model_copy(update={"name": name}), tmp_path / file)
    assert not caught


def test_draw_warns_once_of_the_letters_that_it_lacks(tmp_path):
    text = re.sub("name: .*", f"name: 光{UNKNOWN * 2}", shipped_text("prize-wheel"))
    (tmp_path / "wheel.yaml").write_text(text, encoding="utf-8")
    done = run("draw", "wheel.yaml", "-o", "wheel.png", cwd=tmp_path)
    assert done.returncode == 0 and done.stderr.count("Warning") == 1
    assert f"Warning: The picture's fonts lack '{UNKNOWN}'" in done.stderr


def test_a_letter_that_xml_forbids_is_spelled_out(tmp_path):
    save_board_picture(load_board("prize-wheel").model_copy(update={"name": "a\uffff"}), tmp_path / "a.svg")
    assert r"a\uffff" in "".join(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())
