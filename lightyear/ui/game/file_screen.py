"""Choosing a board's file to play."""

from collections.abc import Callable
from pathlib import Path

import pygame

from lightyear.ui import theme
from lightyear.ui.canvas import Canvas
from lightyear.ui.widgets.form import Form
from lightyear.ui.widgets.prompts import BOARDS, FileChooser
from lightyear.ui.window import Screen


class FileScreen(Screen):
    def __init__(self, back: Screen, chosen: Callable[[str], None]) -> None:
        super().__init__()
        self._back, self.form = back, Form()
        self._chooser = FileChooser("Open a board, or drop one here", "Open", Path("board"), chosen, BOARDS)

    def intercept(self, event: pygame.Event) -> bool:
        return self._chooser.intercept(event) or self.form.take(event)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.DROPFILE:
            self._chooser.cancel()
            self._back.handle(event)
        self._chooser.handle(event)

    def update(self, seconds: float) -> None:
        self.form.advance(seconds)
        if self._chooser.is_over:
            self.following = self._back

    def draw(self, canvas: Canvas) -> None:
        canvas.surface.blit(theme.sky(*canvas.surface.get_size()), (0, 0))
        self.form.begin(canvas)
        self._chooser.draw(canvas, self.form)
        self.form.draw(canvas)
