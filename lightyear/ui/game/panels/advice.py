"""The words under the table while the player aims."""

from lightyear.analysis.live.forecast import Forecast
from lightyear.analysis.rounding import significant
from lightyear.analysis.shots.strategy import aim_text
from lightyear.board.model import can_roll
from lightyear.physics.launches import Aim
from lightyear.ui.game.state.control import Control, Kind
from lightyear.ui.game.state.session import Session

_HOW: dict[Kind, str] = {
    "slingshot": "Drag back and let go, or use the arrow keys and Space",
    "plunger": "Pull the plunger back and let go, or use Up, Down and Space",
    "chute": "Point and click to roll, or use the arrow keys and Space",
    "drop": "Click or press Space to let the marble go",
    "dart": "Click or press Space to throw a dart, blindfolded",
    "spin": "Click or press Space to spin",
}


def how_to_shoot(control: Control) -> str:
    if control.kind == "drop" and control.launcher.to:
        return "Point and click to drop, or use the arrow keys and Space"
    return _HOW[control.kind]


def aiming_advice(session: Session, control: Control, hints: Forecast | None) -> str:
    board = session.board
    if control.is_astray:
        return "It cannot shoot that way. Pull back, away from the target."
    if control.grip and not control.is_drawn:
        return "Pull further to shoot, or let go to cancel"
    if session.last and session.last.is_stuck and not (control.grip or hints):
        return "That marble got stuck, so the shot does not count. Shoot again."
    if session.is_broke:
        return "Your wallet is empty. The next shot takes a new one."
    if not can_roll(board):
        return how_to_shoot(control)
    if session.player == "casual":
        return "A casual hand shoots at random, wherever you aim"
    if hints:
        if best := hints.best_aim(session.player, session.state):
            return f"The green dots are the best aim: {aim_text(board, best)}"
        is_known = session.player in hints.players
        return hints.failure or ("No aim uses a turn often enough" if is_known else "Finding the best aim…")
    if not (session.shots_fired or control.grip):
        return how_to_shoot(control)
    aim = control.aim
    place = None if aim.place is None else significant(aim.place)
    return f"Your aim: {aim_text(board, Aim(round(aim.angle, 1), float(f'{aim.speed:.3g}'), place))}"
