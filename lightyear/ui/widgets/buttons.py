"""Flat buttons, each with its tooltip."""

from pygame import FRect

from lightyear.ui import theme
from lightyear.ui.canvas import Canvas, Command, Style
from lightyear.ui.widgets import look
from lightyear.ui.widgets.popups import Popups


def button(canvas: Canvas, popups: Popups, rect: FRect, command: Command, style: Style = "boxed") -> None:
    label, action, keys, tip, is_on, icon, own_style = command
    style = own_style or style
    heading = f"{label} ({keys})" if keys else label * (style == "icon")
    is_hovered = popups.tip(canvas, rect, "\n".join(filter(None, (heading, tip)))) and action is not None
    if action:
        canvas.hotspot(label, rect, action)
    ink = theme.TEXT if action else theme.mix(look.DIM, look.PANEL, 0.3)
    fill = look.CHOSEN if is_on else look.BOX if style in ("boxed", "main") else None
    if style == "main" and action:
        fill, ink = theme.GOLD, look.DESK
    if is_hovered:
        fill = theme.mix(fill, theme.WHITE, 0.12) if fill else look.BOX
    if fill:
        canvas.panel(rect, fill, radius=6)
    if style == "icon":
        canvas.icon(icon, *rect.center, 19, ink)
    elif style == "tool":
        canvas.icon(icon, rect.centerx, rect.top + 19, 22, ink)
        canvas.text(label, rect.centerx, rect.bottom - 11, 11, ink if is_on else theme.MUTED, "center")
    else:
        canvas.text(label, *rect.center, 14, ink, "center", bold=style == "main", width=rect.width - 10)


def buttons(canvas: Canvas, popups: Popups, rect: FRect, *commands: Command, style: Style = "boxed") -> None:
    """Side by side, sharing the width."""
    width = (rect.width + 4) / len(commands)
    for index, command in enumerate(commands):
        place = FRect(rect.left + index * width, rect.top, width - 4, rect.height)
        button(canvas, popups, place, command, style)
