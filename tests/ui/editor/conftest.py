from contextlib import ExitStack, closing

import pytest
from driver import Driver

from lightyear.helper_process import Helper
from lightyear.ui.editor.document import Document
from lightyear.ui.editor.editor_screen import EditorScreen


@pytest.fixture
def edit(display, tmp_path, monkeypatch):
    """Saves a text as mine.yaml and opens it, in an editor that starts no work in the background."""
    monkeypatch.setattr(Helper, "start", lambda *_: None)
    with ExitStack() as stack:

        def edit(text):
            (tmp_path / "mine.yaml").write_text(text, "utf-8", newline="")
            editor = EditorScreen(Document.open(str(tmp_path / "mine.yaml")))
            return Driver(stack.enter_context(closing(editor)), 10)

        yield edit
