"""What outlasts a board: the player's choices, the sound, and the background processes."""

from collections.abc import Callable
from dataclasses import dataclass, field

import pygame

from lightyear.helper_process import Helper
from lightyear.ui.canvas import Command
from lightyear.ui.game.state.flight import Flight
from lightyear.ui.sounds import Sounds


@dataclass
class Arcade:
    player: str
    seed: int
    on_landing: Callable[[Flight], None] = lambda _: None
    sounds: Sounds = field(default_factory=Sounds)
    forecasts: Helper = field(default_factory=Helper)
    showers: Helper = field(default_factory=Helper)
    shows_lesson: bool = True
    # At challenges, so that each has luck of its own.
    attempts: int = 0
    # The size to go back to, while the game fills the screen.
    _window_size: tuple[int, int] | None = None

    @property
    def is_projecting(self) -> bool:
        return self._window_size is not None

    @property
    def projector(self) -> Command:
        return Command("Projector", self.toggle_projector, "F11", is_on=self.is_projecting)

    def toggle_projector(self) -> None:
        if self._window_size:
            # SDL takes no notice of a size that is asked for while the window still fills the screen.
            for _ in range(2):
                pygame.display.set_mode(self._window_size, pygame.RESIZABLE)
            self._window_size = None
        else:
            self._window_size = pygame.display.get_window_size()
            pygame.display.set_mode((0, 0), pygame.FULLSCREEN)

    def close(self) -> None:
        self.forecasts.close()
        self.showers.close()
