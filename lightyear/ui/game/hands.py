"""From the mouse and the keys to the launcher's control."""

import pygame

from lightyear.ui.game.state.control import Control
from lightyear.ui.game.table.view import View
from lightyear.ui.window import ARROWS

_FINE_STEERING, _TAP_SECONDS, _HOLD_SECONDS = 0.15, 0.01, 0.2
_LINE_REACH = 18
_SHIFTS = {pygame.K_LSHIFT, pygame.K_RSHIFT}
_SLIDES = {pygame.K_a: -1, pygame.K_d: 1}
_STEERING = (*ARROWS, *_SLIDES)
_MOUSE = -1


class MouseAndKeys:
    def __init__(self, control: Control) -> None:
        self._control = control
        # Keys that are down, the mouse's button among them, and for how long.
        self._held: dict[int, float] = {}

    @property
    def is_hurrying(self) -> bool:
        """A mouse that is drawing the next shot is in no hurry."""
        control = self._control
        keys = (pygame.K_SPACE,) if control.is_pulled and control.is_drawn else (pygame.K_SPACE, _MOUSE)
        return any(self._held.get(key, 0) > _HOLD_SECONDS for key in keys)

    def let_go(self) -> None:
        self._held.clear()
        self._control.release()

    def key(self, key: int, *, is_down: bool) -> None:
        if not is_down:
            self._held.pop(key, None)
            return
        self._held[key] = 0.0
        if key in _STEERING:
            self._steer(key, _TAP_SECONDS)

    def advance(self, seconds: float) -> None:
        for key in self._held:
            self._held[key] += seconds
            if key in _STEERING and self._held[key] > _HOLD_SECONDS:  # a tap is one small step
                self._steer(key, seconds)

    def mouse(self, event: pygame.Event, view: View, stage: pygame.Rect, *, is_ready: bool) -> bool:
        """Returns whether to shoot. While a marble rolls, a pull may begin but a click only hurries it."""
        control, is_over = self._control, stage.collidepoint(event.pos)
        point = event.pos[0] / view.unit, event.pos[1] / view.unit
        control.pull_to(point)
        place, distance = view.nearest_place(event.pos)
        if is_over and control.kind == "drop":
            control.place = place
        elif is_over and control.kind == "chute":
            control.point_at(view.projection.to_table(*event.pos))
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            control.release()
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT and is_over:
            self._held[_MOUSE] = 0.0
            if distance <= _LINE_REACH and control.kind != "drop":
                control.place = place
                if not control.is_pulled:
                    return False
            if is_ready or control.is_pulled:
                control.grab(point)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self._held.pop(_MOUSE, None)
            return control.release()
        return False

    def _steer(self, key: int, seconds: float) -> None:
        seconds *= _FINE_STEERING if _SHIFTS & self._held.keys() else 1
        if key in _SLIDES:
            self._control.slide(_SLIDES[key] * seconds)
        else:
            self._control.steer(ARROWS[key][0] * seconds, ARROWS[key][1] * seconds)
