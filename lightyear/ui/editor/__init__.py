"""The board editor. Only its `*_view` and `*_panel` modules, the prompts and the screen use pygame."""
