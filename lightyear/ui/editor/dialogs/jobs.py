"""The dialogs of long jobs: the tuner's wishes, and the bar that shows how far a job is."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pygame import FRect

from lightyear.analysis.live.reporting import Status
from lightyear.board.loading import BoardFile
from lightyear.board.model import can_roll
from lightyear.files.errors import InputError
from lightyear.files.numbers import parse_money, parse_share
from lightyear.helper_process import Failure, Helper, Job
from lightyear.physics.launches import PLAYERS
from lightyear.ui import theme
from lightyear.ui.canvas import Canvas, Command
from lightyear.ui.editor.making import run_tuning
from lightyear.ui.editor.panels.edges_panel import someone
from lightyear.ui.widgets.form import ROW, Form
from lightyear.ui.widgets.prompts import Prompt

_WHOSE = {player: someone(player) for player in PLAYERS}
_VARY = {
    "prizes": "What each outcome or line pays.",
    "stake": "The price of a game.",
    "thresholds": "The totals from which the paytable's lines pay.",
    "outcomes": "Which slot has which outcome.",
    "sizes": "The slots' sizes.",
    "positions": "Where the slots are.",
    "tilt": "The table's slope.",
    "launcher": "The launcher's ranges and place.",
    "pegs": "Fields of nails. Rolling down through them makes aiming count for less.",
}
_HOLD = {"built": "on real builds too", "drawn": "as drawn only"}
# A floor holds for every weaker player too, so the expert's holds for whoever is best.
_FLOORS = {
    "expert": "Edge against the best player",
    "regular": "Edge against a regular",
    "area": "Edge by area",
}
_CHANCES = {"hit_probability": "Chance to win something", "win_probability": "Chance to come out ahead"}
_BOXES = {"edge": "House edge", "prize_step": "Prizes in steps of", **_FLOORS, **_CHANCES}


class JobPrompt(Prompt):
    """Runs a job that yields each `Status` and then its result."""

    def __init__(
        self,
        title: str,
        finished: Callable[[Any], object],
        failed: Callable[[str], object],
        job: Job,
        *arguments: Any,
    ) -> None:
        self._title, self._finished, self._failed = title, finished, failed
        self._status, self._helper = Status("Starting", 0), Helper(gives_way=False)
        self._helper.start(job, *arguments)

    def accept(self) -> None:
        """Enter does not end it."""

    def cancel(self) -> None:
        self._helper.close()
        self.is_over = True

    def update(self) -> None:
        for news in self._helper.results():
            if isinstance(news, Status):
                self._status = news
            elif not self.is_over:
                self.cancel()
                self._failed(news.message) if isinstance(news, Failure) else self._finished(news)

    def draw(self, canvas: Canvas, form: Form) -> None:
        room = canvas.dialog(480, 222, self._title)
        canvas.text(
            f"{self._status.doing}…", room.left, room.top + 10, 15, theme.MUTED, width=room.width - 60
        )
        canvas.text(f"{self._status.done:.0%}", room.right, room.top + 10, 15, align="right")
        canvas.panel(FRect(room.left, room.top + 32, room.width, 8), theme.BOX, radius=4)
        canvas.panel(FRect(room.left, room.top + 32, room.width * self._status.done, 8), theme.BLUE, radius=4)
        canvas.button_row(room, Command("Cancel", self.cancel))


class TunePrompt(Prompt):
    def __init__(
        self, file: BoardFile, ask: Callable[[Prompt], object], finished: Callable[[Any], object]
    ) -> None:
        self._file, self._board, self._ask, self._finished = file, file.checked_board(), ask, finished
        rolls = can_roll(self._board)
        self._whose = {**(_WHOSE if rolls else {}), "area": "area"}
        self._against = next(iter(self._whose))
        self._least = (_FLOORS if rolls else {}) | _CHANCES
        self._typed = dict.fromkeys(_BOXES, "") | {"edge": "10%"}
        self._vary, self._problem = {"prizes"}, ""
        self._hold = "built" if rolls and self._board.physics == "3d" else ""

    def _share(self, name: str) -> float:
        try:
            # The box is for a percentage, so a bare number can only mean one.
            return float(parse_share(self._typed[name].strip().removesuffix("%") + "%"))
        except InputError:
            raise InputError(f"{_BOXES[name]}: type a percentage, such as 10%.") from None

    def _wishes(self) -> dict[str, Any]:
        given = {name: self._share(name) for name in self._least if self._typed[name].strip()}
        step = self._typed["prize_step"].strip()
        return {
            "edge": self._share("edge"),
            **({"method": "area"} if self._against == "area" else {"player": self._against}),
            "floor": {name: given[name] for name in _FLOORS if name in given},
            **{name: given[name] for name in _CHANCES if name in given},
            "as_built": self._hold == "built",
            # A real board strays by several points, and half a point would take four times the shots.
            "tolerance": 0.01 if self._hold else 0.005,
            "vary": sorted(self._vary),
            "prize_step": float(parse_money(step, self._board.currency)) if step else None,
        }

    def accept(self) -> None:
        try:
            arguments = self._file.text, self._file.label, self._wishes()
        except InputError as error:
            self._problem = str(error)
            return
        self._ask(JobPrompt("Tuning the house edge", self._finished, self._failed, run_tuning, *arguments))

    def _failed(self, problem: str) -> None:
        self._problem = problem
        self._ask(self)

    def _kind(self, kind: str) -> Command:
        needs = dict.fromkeys(("tilt", "launcher", "pegs"), can_roll(self._board))
        has = (needs | {"thresholds": bool(self._board.rules.paytable)}).get(kind, True)
        toggle = partial(self._vary.symmetric_difference_update, {kind}) if has else None
        return Command(kind.capitalize(), toggle, tip=_VARY[kind], is_on=kind in self._vary)

    def draw(self, canvas: Canvas, form: Form) -> None:
        room = canvas.dialog(508, 452 + ROW * (len(self._least) + bool(self._hold)), "Tune the house edge")
        row = room.move_to(height=ROW)

        def box(name: str, hint: str = "") -> None:
            commit = partial(self._typed.__setitem__, name)
            form.row(canvas, row, _BOXES[name], self._typed[name], commit, focus=name == "edge", hint=hint)
            row.top += ROW

        def heading(text: str) -> None:
            canvas.text(text, row.left, row.top + 24, 14, bold=True)
            row.top += 40

        box("edge")
        form.row(canvas, row, "Against", self._against, partial(setattr, self, "_against"), self._whose)
        row.top += ROW
        heading("What may vary")
        for kinds in (list(_VARY)[:4], list(_VARY)[4:]):
            canvas.button_strip(row.move_to(height=ROW - 2), *map(self._kind, kinds), style="raised")
            row.top += ROW + 2
        box("prize_step", hint="round amounts")
        heading("Floors: keep at least")
        for name in self._least:
            box(name, hint="no floor")
        if self._hold:
            form.row(canvas, row, "Keep players' edges", self._hold, partial(setattr, self, "_hold"), _HOLD)
            row.top += ROW
        canvas.paragraphs([self._problem], FRect(row.left, row.top + 6, row.width, 42), 14, theme.CORAL)
        canvas.button_row(room, Command("Cancel", self.cancel), Command("Tune", self.accept, is_on=True))
