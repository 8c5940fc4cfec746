"""A PDF's pages, in millimetres. Text is drawn as it is, never read as markup."""

import math
import re
from collections.abc import Iterable
from functools import cache
from importlib import resources
from itertools import groupby
from typing import BinaryIO, NamedTuple

from reportlab.lib.units import mm
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from lightyear.board.geometry.outline import Outline
from lightyear.board.geometry.strokes import xy
from lightyear.report.export.plan import short_edges
from lightyear.report.wording.sentences import as_text

INK, GREY, PALE = "#1d2340", "#6b7085", "#c9ccd8"
# The margin of a page that is read, and not traced.
EDGE = 16.0

# The reader supplies these fonts. Each has the characters of the encoding beside it.
_CJK_FONTS = {"HeiseiKakuGo-W5": "cp932", "STSong-Light": "gbk", "HYGothic-Medium": "euc_kr"}


class Box(NamedTuple):
    left: float
    bottom: float
    width: float
    height: float


@cache
def _lato(bold: bool) -> TTFont:
    name = f"Lato-{'Bold' if bold else 'Regular'}"
    with resources.files("lightyear.assets").joinpath(f"{name}.ttf").open("rb") as file:
        font = TTFont(name, file)
    pdfmetrics.registerFont(font)
    return font


@cache
def _cjk(name: str) -> str:
    pdfmetrics.registerFont(UnicodeCIDFont(name))
    return name


@cache
def _font_for(letter: str, bold: bool) -> str | None:
    if ord(letter) in _lato(bold).face.charToGlyph:
        return str(_lato(bold).fontName)
    return next((_cjk(name) for name, codec in _CJK_FONTS.items() if letter.encode(codec, "ignore")), None)


class Paper:
    """`missing` gathers the characters that no font has, which are drawn as question marks."""

    def __init__(self, file: BinaryIO, size: tuple[float, float], title: str) -> None:
        self.width, self.height = size
        self.missing: dict[str, None] = {}
        self.pages = 0
        self.canvas = Canvas(
            file, (self.width * mm, self.height * mm), invariant=True, initialFontName=_lato(False).fontName
        )
        self.canvas.setTitle(title)
        self.canvas.setAuthor("")
        self.canvas.setSubject("")
        self.canvas.setCreator("Lightyear")
        self.canvas.setViewerPreference("PrintScaling", "None")

    def new_page(self, bookmark: str | None = None, edge: float = EDGE) -> None:
        """`room` is then the width between the margins, and `y` is the height that `write` goes on from."""
        self.edge, self.room, self.y = edge, self.width - 2 * edge, self.height - edge
        if self.pages:
            self.canvas.showPage()
        self.pages += 1
        if bookmark:
            self.canvas.bookmarkPage(str(self.pages))
            self.canvas.addOutlineEntry(bookmark, str(self.pages))
        self.canvas.scale(mm, mm)

    def pen(self, color: str, width: float, dashes: tuple[float, ...] = ()) -> None:
        self.canvas.setStrokeColor(color)
        self.canvas.setLineWidth(width)
        self.canvas.setDash(list(dashes))

    def outlines(self, outlines: Iterable[Outline], fill: str | None = None) -> None:
        if fill:
            self.canvas.setFillColor(fill)
        for outline in outlines:
            path = self.canvas.beginPath()
            for loop in outline.loops:
                path.moveTo(*xy(loop[0].start))
                for edge in short_edges(loop):
                    if not edge.sweep:
                        path.lineTo(*xy(edge.end))
                        continue
                    # One Bézier curve for a quarter turn strays 0.3 mm in a metre; four stray under 1 µm.
                    (x, y), radius = xy(edge.centre), edge.radius
                    first = math.degrees(edge.start_angle)
                    parts = 1 if radius < 15 else 4
                    step = math.degrees(edge.sweep) / parts
                    for part in range(parts):
                        path.arcTo(x - radius, y - radius, x + radius, y + radius, first + part * step, step)
                path.close()
            self.canvas.drawPath(path, fill=bool(fill))

    def text(
        self,
        words: str,
        x: float,
        y: float,
        size: float,
        *,
        bold: bool = False,
        color: str = INK,
        anchor: float = 0,
        room: float = math.inf,
    ) -> None:
        """One line, shrunk to fit `room`. `anchor` is 0 for its left end, 0.5 its middle, 1 its right end."""
        width = self.measure(words, size, bold)
        shrink = min(1, room / width) if width else 1
        line = self.canvas.beginText(x - anchor * width * shrink, y)
        line.setFillColor(color)
        for font, run in self._runs(words, bold):
            line.setFont(font, size * shrink)
            line.textOut(run)
        self.canvas.drawText(line)

    def write(self, words: str, size: float, drop: float, *, bold: bool = False, color: str = INK) -> None:
        """The next line of the page, `drop` below the last."""
        self.y -= drop
        self.text(words, self.edge, self.y, size, bold=bold, color=color, room=self.room)

    def fitted(self, words: str, box: Box, size: float, *, bold: bool = False, color: str = INK) -> None:
        """At the left of the box and halfway up, on as many lines and as small as it takes."""
        while len(lines := self.wrap(words, size, box.width, bold)) * size * 1.15 > box.height:
            size *= 0.92
        first = box.bottom + box.height / 2 + size * (0.575 * (len(lines) - 1) - 0.35)
        for number, line in enumerate(lines):
            self.text(line, box.left, first - 1.15 * size * number, size, bold=bold, color=color)

    def measure(self, words: str, size: float, bold: bool = False) -> float:
        return float(sum(pdfmetrics.stringWidth(run, font, size) for font, run in self._runs(words, bold)))

    def wrap(self, words: str, size: float, room: float, bold: bool = False) -> list[str]:
        """Lines broken at spaces, and within a word that is longer than a line."""
        lines = [""]
        for word in re.findall("[^ ]+ *", as_text(words)):
            for part in [word] if self.measure(word.rstrip(), size, bold) <= room else word:
                if self.measure((lines[-1] + part).rstrip(), size, bold) > room:
                    lines.append("")
                lines[-1] += part
        return [line.rstrip() for line in lines]

    def _runs(self, words: str, bold: bool) -> list[tuple[str, str]]:
        runs = []
        for font, letters in groupby(as_text(words), lambda letter: _font_for(letter, bold)):
            run = "".join(letters)
            if font is None:
                self.missing |= dict.fromkeys(run)
            runs.append((font, run) if font else (_lato(bold).fontName, "?" * len(run)))
        return runs
