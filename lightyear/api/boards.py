"""A board as a program sees it: loading, changing, saving and drawing it, and tracing one shot."""

import io
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from lightyear.analysis.request import check_launch, require_line
from lightyear.analysis.shots.paths import trails_of
from lightyear.arrays import Floats
from lightyear.board import model
from lightyear.board.loading import DEFAULT_BOARD, BoardFile, checked, open_board, open_mapping, open_text
from lightyear.board.writing.blank import text_of
from lightyear.board.writing.by_keys import changed_file
from lightyear.board.writing.rewriting import rewrite
from lightyear.files.text import Encoding, printable
from lightyear.physics.launches import launches_of
from lightyear.report.wording.rules import rules_in_words

if TYPE_CHECKING:
    from matplotlib.figure import Figure

BoardSource = model.Board | BoardFile | Mapping[str, Any] | str | os.PathLike[str]


class _Origin(NamedTuple):
    """The text that a board was read from, and the checked values that it gave."""

    text: str
    label: str
    encoding: Encoding
    board: model.Board


class Board(model.Board):
    """A board, as `load_board` returns it.

    `name`, `currency`, `units`, `changed` and `save` are public. The rest may change between releases.
    """

    _origin: _Origin | None = None

    def changed(self, values: Mapping[str, Any]) -> "Board":
        """A new, checked board with these values. Entries of a list count from 1, and None removes a key.

        >>> import lightyear
        >>> board = lightyear.load_board().changed({"rules.stake": 100, "slots.2.diameter": "14 cm"})
        >>> lightyear.area_odds(board).house_edge < lightyear.area_odds().house_edge
        True
        """
        return load_board(changed_file(file_of(self), values))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the board as a file, keeping the comments and spelling of the text that it came from."""
        file_of(self).save(os.path.expanduser(path))  # noqa: PTH111

    def __eq__(self, other: object) -> bool:
        """By its values alone, whatever text they came from."""
        return isinstance(other, model.Board) and dict(self) == dict(other)

    def __hash__(self) -> int:
        return hash(tuple(value for _, value in self))

    def __str__(self) -> str:
        return "\n  ".join(map(printable, [self.name, *rules_in_words(self, for_players=False)]))

    def _repr_pretty_(self, printer: Any, _: bool) -> None:
        printer.text(str(self))

    def _repr_png_(self) -> bytes:
        return _as_png(draw(self))


def load_board(source: BoardSource = DEFAULT_BOARD) -> Board:
    """Read and check a board: a file, a shipped board's name, or a dict with a file's keys.

    Raises BoardError, which lists every fault with its line or its key. A `Board` is only checked.

    >>> load_board("pegs").units
    'cm'
    >>> slot = {"shape": "circle", "diameter": 10, "outcome": 5}
    >>> table = {"shape": "circle", "diameter": 40}
    >>> load_board({"units": "in", "table": table, "slots": [slot], "rules": {"stake": 1}}).name
    'board'
    """
    if isinstance(source, model.Board):
        values = values_of(source)
        if isinstance(source, Board) and source._origin and values is source._origin.board:
            return source
        origin = source._origin if isinstance(source, Board) else None
    else:
        file = file_of(source)
        values = file.checked_board()
        origin = _Origin(file.text, file.label, file.encoding, values)
    board = Board.model_construct(**dict(values))
    board._origin = origin
    return board


def values_of(source: BoardSource) -> model.Board:
    """The checked values, without their text, as the jobs take them."""
    if not isinstance(source, model.Board):
        return file_of(source).checked_board()
    origin = source._origin if isinstance(source, Board) else None
    # By identity, because a faulty value can equal a sound one, as 1.0 equals 1.
    if origin and all(value is getattr(origin.board, key, ...) for key, value in vars(source).items()):
        return origin.board
    return checked(model.Board.model_construct().model_copy(update=vars(source)))


def file_of(source: BoardSource) -> BoardFile:
    if isinstance(source, BoardFile):
        return source
    if not isinstance(source, model.Board):
        return open_mapping(source) if isinstance(source, Mapping) else open_board(source)
    board = values_of(source)
    if not (isinstance(source, Board) and (origin := source._origin)):
        return open_text(text_of(board), board.name)
    text = origin.text if board == origin.board else rewrite(origin.text, board, source_name=origin.label)
    return open_text(text, origin.label, None, origin.encoding)


@dataclass(frozen=True, eq=False, repr=False)
class Trace:
    """The marble's centre at each `time`, in seconds and the board's units. `z` is above the table's face."""

    time: Floats
    x: Floats
    y: Floats
    z: Floats
    outcome: str

    def __repr__(self) -> str:
        return f"<Trace of {len(self.time):,} points: {self.outcome!r} after {self.time[-1]:.2f} s>"


def trace(board: BoardSource, angle: float, speed: float, place: float | None = None) -> Trace:
    """One shot, under the board's own laws. `place` is its distance along the launcher's line, if it has one.

    >>> shot = trace("lightyear", 0, 160)
    >>> shot.outcome, float(shot.y[0])
    ('jackpot', -165.0)
    """
    loaded = model.require_rolling(values_of(board))
    if place is not None:
        require_line(loaded)
    check_launch(loaded, angle, speed, place or 0)
    (trail,) = trails_of(loaded, launches_of(angle, speed, place or 0))
    x, y = trail.points.T
    return Trace(trail.times, x, y, trail.heights + loaded.marble.radius, loaded.landing_outcomes[trail.slot])


def draw(board: BoardSource = "lightyear", shots: Trace | Iterable[Trace] = ()) -> "Figure":
    """A matplotlib figure of the board, with the paths of any traced shots. Save it with its `savefig`.

    >>> figure = draw("lightyear", [trace("lightyear", angle, 160) for angle in (-5, 0, 5)])
    >>> figure.axes[0].get_title("left")
    'Lightyear: $200 a game, 3 turns'
    """
    from lightyear.report.picture import INK, styled, titled_board_figure

    with styled():
        figure = titled_board_figure(values_of(board))
        for shot in [shots] if isinstance(shots, Trace) else shots:
            figure.axes[0].plot(
                shot.x, shot.y, color=INK, linewidth=0.8, marker="o", markersize=3, markevery=[-1]
            )
    # A notebook shows a figure by itself only once pyplot has been set up.
    figure._repr_png_ = partial(_as_png, figure)  # type: ignore[attr-defined]
    return figure


def _as_png(figure: "Figure") -> bytes:
    from lightyear.report.picture import render, styled

    with styled(), io.BytesIO() as file:
        render(figure, file, "png", dpi=90)
        return file.getvalue()
