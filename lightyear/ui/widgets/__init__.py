"""Small parts that panels and dialogs share: boxes, menus, tooltips and prompts."""
