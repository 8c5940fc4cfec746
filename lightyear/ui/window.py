"""The window and its loop. A screen gets events and time from here, and draws on a canvas."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import pygame

from lightyear.files.errors import InputError
from lightyear.ui import theme
from lightyear.ui.canvas import DESIGN_SIZE, Canvas

SMALLEST = 1024, 600
FRAME_RATE = 60
ARROWS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, 1), pygame.K_DOWN: (0, -1)}

_TOO_SMALL_TO_DRAW = 120
_OTHER_SCRIPTS = range(0x250, 0x110000)
_UNSEEN_DRIVERS = ("dummy", "offscreen")


class Screen:
    """`following` is the screen for the next frame: this one, another, or None to close the window."""

    def __init__(self) -> None:
        self.following: Screen | None = self
        self.canvas = Canvas(pygame.Surface(SMALLEST))

    @property
    def zoom(self) -> float:
        """How much larger than usual everything is drawn."""
        return 1

    def intercept(self, event: pygame.Event) -> bool:
        """See an event before the buttons do. Returns whether it was used up."""
        return False

    def handle(self, event: pygame.Event) -> None:
        """Take an event that no button took."""

    def update(self, seconds: float) -> None:
        """Let time pass."""

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def close_window(self) -> None:
        """The user pressed the window's own close button."""
        self.following = None


class Window:
    def __init__(self, screen: Screen) -> None:
        self.screen: Screen | None = screen
        self._pointer = (-1, -1)

    def frame(self, seconds: float) -> None:
        self.advance(seconds)
        self.draw()

    def advance(self, seconds: float) -> None:
        for event in pygame.event.get():
            if screen := self._current():
                self._dispatch(screen, event)
        if screen := self._current():
            screen.update(seconds)

    def draw(self) -> None:
        surface = pygame.display.get_surface()
        if (screen := self._current()) and surface and min(surface.get_size()) >= _TOO_SMALL_TO_DRAW:
            screen.canvas = Canvas(surface, self._pointer, screen.zoom)
            screen.draw(screen.canvas)
            pygame.display.flip()

    def run(self, *, hurry: bool = False) -> None:
        """Until the window closes. To `hurry` is to give each frame a second without waiting for it."""
        clock = pygame.time.Clock()
        while self.screen:
            self.frame(1.0 if hurry else clock.tick(FRAME_RATE) / 1000)

    def _current(self) -> Screen | None:
        while self.screen and (following := self.screen.following) is not self.screen:
            self.screen.following, self.screen = self.screen, following
        return self.screen

    def _dispatch(self, screen: Screen, event: pygame.Event) -> None:
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self._pointer = screen.canvas.pointer = event.pos
        elif event.type in (pygame.KEYDOWN, pygame.KEYUP):
            event = _as_meant(event)
        if event.type == pygame.QUIT:
            screen.close_window()
        elif screen.intercept(event):
            return
        elif not (
            event.type == pygame.MOUSEBUTTONDOWN and event.button == 1 and screen.canvas.click(event.pos)
        ):
            screen.handle(event)


def _as_meant(event: pygame.Event) -> pygame.Event:
    """A key as other programs take it, whatever the keyboard's layout."""
    key, mod, place = event.key, getattr(event, "mod", 0), getattr(event, "scancode", 0)
    if (not key or key in _OTHER_SCRIPTS) and pygame.KSCAN_A <= place <= pygame.KSCAN_Z:
        key = pygame.K_a + place - pygame.KSCAN_A  # the Latin letter that shares the key
    if mod & (pygame.KMOD_ALT | pygame.KMOD_MODE):
        mod &= ~pygame.KMOD_CTRL  # Windows reports AltGr, which types letters, as Ctrl and Alt
    return pygame.Event(event.type, event.dict | {"key": key, "mod": mod})


def _display_scale() -> float:
    """How much larger the user has asked Windows to show things."""
    if sys.platform == "win32":
        return float(ctypes.windll.user32.GetDpiForSystem() / 96)
    return 1


def is_unseen() -> bool:
    return pygame.display.get_driver() in _UNSEEN_DRIVERS


@contextmanager
def open_display(title: str, size: tuple[int, int] | None = None) -> Iterator[None]:
    # Otherwise Windows draws the window small on a scaled display, and stretches it to a blur.
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    try:
        try:
            pygame.display.init()
            # With no display SDL may settle for a driver that shows nothing.
            if is_unseen() and os.environ.get("SDL_VIDEODRIVER") not in _UNSEEN_DRIVERS:
                raise pygame.error
            desktop_width, desktop_height = pygame.display.get_desktop_sizes()[0]
            fitting = min(desktop_width / 1920, desktop_height / 1080)
            zoom = 1 if is_unseen() else max(_display_scale(), fitting)
            width = max(SMALLEST[0], min(round(DESIGN_SIZE[0] * zoom), desktop_width))
            height = max(SMALLEST[1], min(round(DESIGN_SIZE[1] * zoom), desktop_height - round(80 * zoom)))
            pygame.display.set_mode(size or (width, height), pygame.RESIZABLE)
        except pygame.error:
            raise InputError(
                "There is no display to open a window on. `lightyear simulate` rolls marbles without one."
            ) from None
        pygame.font.init()
        pygame.display.set_caption(title)
        pygame.display.set_icon(theme.sprite("marble", 64))
        yield
    finally:
        theme.forget_fonts()
        pygame.quit()
