"""Open the editor's window."""

import os
from contextlib import closing
from pathlib import Path

from lightyear.board.loading import is_drawing
from lightyear.ui.editor.document import Document
from lightyear.ui.editor.editor_screen import EditorScreen
from lightyear.ui.window import Window, open_display


def edit_board(source: str) -> None:
    path = Path(source)
    is_new = path.suffix.lower() in (".yaml", ".yml") and not os.path.lexists(path) and path.parent.is_dir()
    if is_drawing(path) or is_new:
        document = Document.blank(path if is_new else None)
    else:
        document = Document.open(source)
    with open_display("Lightyear"), closing(EditorScreen(document)) as screen:
        if is_drawing(path):
            screen.files.take_file(source)
        try:
            Window(screen).run()
        finally:
            screen.files.keep_a_copy()  # after Ctrl-C or a fault, this is what is offered back
