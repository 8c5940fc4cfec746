"""The dialogs of long jobs: the tuner's wishes and its result, and the bar that shows how far a job is."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from pygame import FRect

from lightyear.analysis.as_built.study import range_warnings
from lightyear.analysis.live.reporting import Status
from lightyear.analysis.results import Standing, Tuning
from lightyear.analysis.rounding import margin_of, percent
from lightyear.board.model import can_roll
from lightyear.files.errors import InputError
from lightyear.files.numbers import parse_money, parse_share
from lightyear.helper_process import Failure, Helper, Job
from lightyear.physics.launches import PLAYERS
from lightyear.report.wording.as_built import range_in_words
from lightyear.report.wording.odds import edge_in_3d
from lightyear.ui import theme
from lightyear.ui.canvas import Canvas, Command
from lightyear.ui.editor.making import run_tuning
from lightyear.ui.editor.panels.edges_panel import ADVICE_FOR_FLAT, someone
from lightyear.ui.editor.workbench import Workbench
from lightyear.ui.widgets.form import ROW, Choices, Entry, Form
from lightyear.ui.widgets.prompts import Heading, Prompt, Question

_Receiver = Callable[[Any], object]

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
_BOXES = {"edge": "House edge", "against": "Against", "prize_step": "Prizes in steps of"}
_BOXES |= {**_FLOORS, **_CHANCES, "hold": "Keep players' edges"}


class JobPrompt(Prompt):
    """Runs a job that yields each `Status` and then its result."""

    def __init__(self, title: str, finished: _Receiver, failed: _Receiver, job: Job, *arguments: Any) -> None:
        self._title, self._finished, self._failed = title, finished, failed
        self._status, self._helper = Status("Starting", 0), Helper(gives_way=False)
        self._helper.start(job, *arguments)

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
        doing, done = self._status
        canvas.text(f"{doing}…", room.left, room.top + 10, 15, theme.MUTED, width=room.width - 60)
        canvas.text(f"{done:.0%}", room.right, room.top + 10, 15, align="right")
        for share, color in ((1, theme.BOX), (done, theme.BLUE)):
            canvas.panel(FRect(room.left, room.top + 32, room.width * share, 8), color, radius=4)
        canvas.button_row(room, Command("Cancel", self.cancel))


class TunePrompt(Prompt):
    def __init__(self, bench: Workbench, ask: Callable[[Prompt], object]) -> None:
        self._bench, self._board, self._ask = bench, bench.document.file.checked_board(), ask
        rolls = can_roll(self._board)
        self._whose = {**(_WHOSE if rolls else {}), "area": "area"}
        self._least = (_FLOORS if rolls else {}) | _CHANCES
        self._typed = dict.fromkeys(_BOXES, "") | {"edge": "10%", "against": next(iter(self._whose))}
        self._vary, self._problem = {"prizes"}, ""
        self._typed["hold"] = "built" if rolls and self._board.physics == "3d" else ""

    def _share(self, name: str) -> float:
        try:
            # The box is for a percentage, so a bare number can only mean one.
            return float(parse_share(self._typed[name].strip().removesuffix("%") + "%"))
        except InputError:
            raise InputError(f"{_BOXES[name]}: type a percentage, such as 10%.") from None

    def _wishes(self) -> dict[str, Any]:
        given = {name: self._share(name) for name in self._least if self._typed[name].strip()}
        step, against = self._typed["prize_step"].strip(), self._typed["against"]
        return {
            "edge": self._share("edge"),
            **({"method": "area"} if against == "area" else {"player": against}),
            "floor": {name: given[name] for name in _FLOORS if name in given},
            **{name: given[name] for name in _CHANCES if name in given},
            "as_built": self._typed["hold"] == "built",
            # A real board strays by several points, and half a point would take four times the shots.
            "tolerance": 0.01 if self._typed["hold"] else 0.005,
            "vary": sorted(self._vary),
            "prize_step": float(parse_money(step, self._board.currency)) if step else None,
        }

    def accept(self) -> None:
        try:
            arguments = self._bench.document.text, self._bench.document.file.label, self._wishes()
        except InputError as error:
            self._problem = str(error)
            return
        self._ask(JobPrompt("Tuning the house edge", self.show_result, self._failed, run_tuning, *arguments))

    def _failed(self, problem: str) -> None:
        self._problem = problem
        self._ask(self)

    def show_result(self, tuning: Tuning) -> None:
        edge = percent(tuning.after.house_edge, margin_of(tuning.after.house_edge_interval))
        changes = [*tuning.held_back, *(change.words for change in tuning.changes)]
        lines = [*_findings(tuning), *(changes or ["Nothing had to change."])]
        take = partial(self._bench.travel, partial(self._bench.document.replace_text, tuning.text))
        if tuning.met:
            take()
            self._ask(Question(f"The edge is now {edge}", [*lines, "Undo takes all of this back."]))
        else:
            answers = ("Use the nearest", take), ("Leave it", None)
            self._ask(Question(f"The nearest edge is {edge}", lines, *answers))

    def _kind(self, kind: str) -> Command:
        needs = dict.fromkeys(("tilt", "launcher", "pegs"), can_roll(self._board))
        has = (needs | {"thresholds": bool(self._board.rules.paytable)}).get(kind, True)
        toggle = partial(self._vary.symmetric_difference_update, {kind}) if has else None
        return Command(kind.capitalize(), toggle, tip=_VARY[kind], is_on=kind in self._vary)

    def draw(self, canvas: Canvas, form: Form) -> None:
        floor_rows = len(self._least) + bool(self._typed["hold"])
        room = canvas.dialog(508, 452 + ROW * floor_rows, "Tune the house edge")
        row = room.move_to(height=ROW)

        def box(name: str, hint: str = "", choices: Choices | None = None) -> None:
            commit, text = partial(self._typed.__setitem__, name), self._typed[name]
            form.row(Entry(_BOXES[name], row, text, commit, choices, hint, takes_focus=name == "edge"))
            row.top += ROW

        def heading(text: str) -> None:
            canvas.text(text, row.left, row.top + 24, 14, bold=True)
            row.top += 40

        box("edge")
        box("against", choices=self._whose)
        heading("What may vary")
        for kinds in (list(_VARY)[:4], list(_VARY)[4:]):
            canvas.button_strip(row.move_to(height=ROW - 2), *map(self._kind, kinds), style="raised")
            row.top += ROW + 2
        box("prize_step", hint="round amounts")
        heading("Floors: keep at least")
        for name in self._least:
            box(name, hint="no floor")
        if self._typed["hold"]:
            box("hold", choices=_HOLD)
        canvas.paragraphs([self._problem], FRect(row.left, row.top + 6, row.width, 42), 14, theme.CORAL)
        canvas.button_row(room, Command("Cancel", self.cancel), Command("Tune", self.accept, is_on=True))


def _findings(tuning: Tuning) -> Iterator[str]:
    """How the tuned board fares against the best player, in 3D and as built."""
    if best := tuning.after.best_player:
        yield from map(Heading, _who_wins(tuning.after))
        least = percent(best.house_edge, margin_of(best.house_edge_interval))
        yield f"Against the best player, {someone(best.player)}, the edge is {least}."
    if in_3d := tuning.physics_3d:
        yield f"{edge_in_3d(in_3d)} That is against {someone(in_3d.player)}."
        yield ADVICE_FOR_FLAT
    if as_built := tuning.after.as_built:
        yield range_in_words(as_built, names_player=True)
        yield from (warning.sentence() for warning in range_warnings(as_built, in_window=True))


def _who_wins(standing: Standing) -> list[str]:
    """A sentence on the weakest player who beats the house, or else on the weakest who may."""
    best = standing.best_player
    edges = standing.players | ({best.player: best} if best else {})
    intervals = {name: each.house_edge_interval for name, each in edges.items() if each.house_edge_interval}
    cure = "To prevent it, tune with a floor."
    if winners := [name for name, (_, high) in intervals.items() if high < 0]:
        return [f"The house loses to {someone(winners[0])}. {cure}"]
    if doubtful := [name for name, (low, _) in intervals.items() if low < 0]:
        return [f"The house may lose to {someone(doubtful[0])}: it is too close to call. {cure}"]
    return []
