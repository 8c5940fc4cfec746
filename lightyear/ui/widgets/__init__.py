"""Small parts that panels and dialogs share: flat buttons, boxes, menus, tooltips and prompts."""
