"""What outlasts a board: the player's choices, the sound, and the background processes."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field

import pygame

from lightyear.helper_process import Helper
from lightyear.ui.canvas import Action, Command, flip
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
    hides_answers: bool = False
    # What the open editor must do when it is left, or when the window closes.
    editing: ExitStack = field(default_factory=ExitStack)
    # At challenges, so that each has luck of its own.
    attempts: int = 0
    # The place and size to go back to, while the game fills the screen.
    _window: pygame.Rect | None = None

    @property
    def is_projecting(self) -> bool:
        return self._window is not None

    @property
    def projector(self) -> Command:
        return Command("Projector", self.toggle_projector, "F11", is_on=self.is_projecting)

    @property
    def answers(self) -> Command:
        label = "Show answers" if self.hides_answers else "Hide answers"
        return Command(label, flip(self, "hides_answers"), "Q", is_on=self.hides_answers)

    def unless_hidden(self, action: Action) -> Action | None:
        """For an action that would give the answers away."""
        return None if self.hides_answers else action

    def toggle_projector(self) -> None:
        if self._window:
            # SDL takes no notice of a size that is asked for while the window still fills the screen.
            for _ in range(2):
                pygame.display.set_mode(self._window.size, pygame.RESIZABLE)
            pygame.display.set_window_position(self._window.topleft)
            self._window = None
        else:
            self._window = pygame.Rect(pygame.display.get_window_position(), pygame.display.get_window_size())
            pygame.display.set_mode((0, 0), pygame.FULLSCREEN)

    def close(self) -> None:
        self.editing.close()
        self.forecasts.close()
        self.showers.close()
