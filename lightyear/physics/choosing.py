"""The engines by name. Each is imported only when it is chosen, since that loads the compiler."""

from collections.abc import Callable
from typing import Literal

from lightyear.board.checks.part_faults import too_steep_for_flat
from lightyear.board.model import STEEPEST_FLAT, Board, RollingBoard
from lightyear.files.errors import InputError
from lightyear.physics.engine import Engine, Tracer

EngineName = Literal["pymunk", "fast", "3d"]


def usual_engine(board: Board) -> EngineName:
    return "3d" if board.physics == "3d" else "pymunk"


def quickest_engine(board: Board) -> EngineName:
    """Of those that follow the board's own laws."""
    return "3d" if board.physics == "3d" else "fast"


def under_laws_of(name: EngineName, board: RollingBoard) -> RollingBoard:
    """The board as that engine rolls it, so that aims and warnings follow the same laws as the shots."""
    if name != "3d" and board.table.tilt > STEEPEST_FLAT:
        raise InputError(
            f"The {name} engine cannot roll this board: {too_steep_for_flat(board.table)}. Use the 3d engine."
        )
    return board.model_copy(update={"physics": "3d" if name == "3d" else "flat"})


def make_engine(
    name: EngineName,
    board: RollingBoard,
    on_compile: Callable[[], None] = lambda: None,
    step_scale: float = 1.0,
) -> Engine:
    """An engine that is ready to roll."""
    if name == "3d":
        from lightyear.physics.solid.engine import SolidEngine

        return SolidEngine(board, on_compile, step_scale)
    if name == "fast":
        from lightyear.physics.flat.fast.engine import FastEngine

        return FastEngine(board, on_compile, step_scale)
    from lightyear.physics.flat.pymunk.engine import PymunkEngine

    return PymunkEngine(board, on_compile, step_scale)


def make_tracer(board: RollingBoard) -> Tracer:
    """For the board's `usual_engine`. It never waits for the compiler."""
    if board.physics == "3d":
        from lightyear.physics.solid.engine import SolidTracer

        return SolidTracer(board)
    from lightyear.physics.flat.pymunk.tracing import PymunkTracer

    return PymunkTracer(board)
