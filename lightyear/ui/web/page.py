"""The page: one file that holds its boards, its script, its pictures and its sounds."""

import base64
import re
from collections.abc import Sequence
from importlib import resources
from pathlib import Path
from typing import Any

import jinja2

from lightyear.analysis.progress import SILENT, Progress
from lightyear.board.model import Board
from lightyear.files.errors import InputError
from lightyear.ui.web.board_data import board_data
from lightyear.ui.web.kernels import kernels_script
from lightyear.ui.web.picture import data_url

_MOST_BOARDS = 100
_ASSETS = resources.files("lightyear.assets")
_SOUNDS = ("launch", "bounce", "jackpot", "win", "nothing", "loss", "retry", *(f"peg{n}" for n in range(8)))
_IMPORT = re.compile(r'^import [^;]*? from "\./(\w+)\.js";\n', re.MULTILINE)


def script_of(module: str) -> str:
    """A module and all that it imports, as one script. A page that is opened from disk can load no module."""
    texts = {"kernels": kernels_script()}

    def add(name: str) -> None:
        if name not in texts:
            text = _ASSETS.joinpath(f"web/{name}.js").read_text(encoding="utf-8")
            for needed in _IMPORT.findall(text):
                add(needed)
            texts[name] = re.sub("^export ", "", _IMPORT.sub("", text), flags=re.MULTILINE)

    add(module)
    return "\n".join(['"use strict";', *texts.values()])


def check_page(path: Path, boards: int) -> None:
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{path}: the page's name must end in .html.")
    if boards > _MOST_BOARDS:
        raise InputError(f"There are {boards:,} boards, and a page can hold {_MOST_BOARDS}.")


def page_of(boards: Sequence[Board], progress: Progress = SILENT, *, hide_answers: bool = False) -> bytes:
    listed: list[dict[str, Any]] = []
    for board in boards:
        progress.update("Making the page", len(listed), len(boards))
        listed.append(board_data(board, progress if len(boards) == 1 else SILENT))
    sounds = {
        name: base64.b64encode(_ASSETS.joinpath(f"{name}.wav").read_bytes()).decode() for name in _SOUNDS
    }
    page: str = jinja2.Template(_ASSETS.joinpath("web/page.html").read_text("utf-8"), autoescape=True).render(
        title=listed[0]["name"] if len(listed) == 1 else "Casino night",
        style=_ASSETS.joinpath("web/page.css").read_text("utf-8"),
        sky=data_url("image/jpeg", _ASSETS.joinpath("sky.jpg").read_bytes()),
        data={"boards": listed, "hideAnswers": hide_answers, "sounds": sounds},
        script=script_of("main"),
    )
    return page.encode(errors="replace")
