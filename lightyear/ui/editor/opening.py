"""Open the editor, from the command line or from the title screen, to which it leads back."""

import os
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

import pygame

from lightyear.analysis.request import choose_seed
from lightyear.board.loading import BoardFile, is_drawing
from lightyear.ui.editor.document import Document
from lightyear.ui.editor.editor_screen import EditorScreen
from lightyear.ui.game.arcade import Arcade
from lightyear.ui.game.opening import title_screen
from lightyear.ui.game.state.recent import remember
from lightyear.ui.window import Screen, Window, open_display


class _Visit(EditorScreen):
    """The editor as one screen of the game's window. What it opens or saves becomes a recent board."""

    def __init__(self, document: Document, arcade: Arcade, back: Callable[[], Screen]) -> None:
        super().__init__(document, leave=partial(self._return, arcade, back))
        self._remembered: BoardFile | None = None
        if arcade.is_projecting:  # the editor has no way out of it
            arcade.toggle_projector()
        arcade.editing.callback(self.close)
        # After Ctrl-C or a fault, this is what is offered back.
        arcade.editing.callback(self.files.keep_a_copy)
        arcade.editing.callback(self._remember)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._remember()

    def _remember(self) -> None:
        saved = self.bench.document.saved
        if saved is not self._remembered and saved.path and saved.path.is_file():
            remember(saved.path)
        self._remembered = saved

    def _return(self, arcade: Arcade, back: Callable[[], Screen]) -> None:
        arcade.editing.close()
        pygame.display.set_caption("Lightyear")
        self.following = back()


def open_editor(source: str | None, arcade: Arcade, back: Callable[[], Screen]) -> Screen:
    """With no `source` it asks what to start from."""
    screen = _Visit(Document.open(source) if source else Document.blank(), arcade, back)
    if not (source or screen.prompt):
        screen.files.new()
    return screen


def edit_board(source: str) -> None:
    path = Path(source)
    is_new = path.suffix.lower() in (".yaml", ".yml") and not os.path.lexists(path) and path.parent.is_dir()
    if is_drawing(path) or is_new:
        document = Document.blank(path if is_new else None)
    else:
        document = Document.open(source)
    with open_display("Lightyear"), closing(Arcade("regular", choose_seed(None))) as arcade:
        screen = _Visit(document, arcade, partial(title_screen, arcade, open_editor))
        if is_drawing(path):
            screen.files.take_file(source)
        Window(screen).run()
