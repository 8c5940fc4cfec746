"""The bar along the top, the tools, the overlays' switches and the line below the board."""

from functools import partial

from pygame import FRect

from lightyear.analysis.live.estimates import Estimate
from lightyear.board.changing import launchers, shapes
from lightyear.board.model import FIGURES
from lightyear.board.problems import Problem
from lightyear.ui import theme
from lightyear.ui.canvas import Canvas, Command, lettering
from lightyear.ui.editor.stage.stage_view import StageView
from lightyear.ui.editor.tools import SELECT, SPACING, TOOLS
from lightyear.ui.editor.workbench import Edit, Workbench
from lightyear.ui.widgets.popups import Popups

_TOOL_HEIGHT, _TOOLS_IN_A_ROW = 50, 4
_FIRST_STEPS = (
    "Choose a launcher on the right. Then add slots: pick Slot and click the table, or look under More."
)
_MORE = "A row of slots, a table full of pegs, and ready-made shapes."
_OVERLAYS = {
    "chances": "Each slot's chance by area, and in blue by marble.",
    "paths": "Where casual marbles travel.",
    "best aim": "The best player's first shot in white, and its wobble in gold. A casual player has no aim.",
    "traps": "Where casual marbles stick, and the slots that none reaches.",
}


def draw_top(canvas: Canvas, rect: FRect, groups: list[list[Command]]) -> None:
    """The first two groups are on the left, the third in the middle and the rest on the right."""

    def width_of(command: Command) -> float:
        if command.icon:
            return 34
        return lettering(command.label, 14, theme.TEXT).width + (40 if command.style else 20)

    spare = rect.width + 22 - sum(18 + sum(width_of(each) + 4 for each in group) for group in groups)
    x = rect.left
    for index, group in enumerate(groups):
        if index in (2, 3):
            x += spare / 2
        elif index:
            canvas.bar(FRect(x - 11, rect.top + 6, 1, rect.height - 12), theme.HOVER)
        for command in group:
            place = FRect(x, rect.top, width_of(command), rect.height)
            canvas.button(place, command, 14, "plain")
            x = place.right + 4
        x += 18


def tools(bench: Workbench, stage: StageView) -> list[Command]:
    take, chosen = stage.gestures.take_tool, bench.toolbox.tool
    return [
        Command(tool.name, partial(take, tool), tool.key.upper(), tool.how, tool is chosen, tool.icon)
        for tool in TOOLS
    ]


def draw_tools(canvas: Canvas, popups: Popups, rect: FRect, bench: Workbench, stage: StageView) -> float:
    """Returns where they end."""

    def apply(edit: Edit) -> None:
        stage.gestures.take_tool(SELECT)
        bench.change(edit)

    def add(kind: shapes.Kind, shape: str) -> None:
        middle = stage.projection.to_table(*stage.room.center)
        apply(lambda board: shapes.added(board, kind, shape, middle, bench.toolbox.outcome))

    def ready_made(kind: shapes.Kind) -> list[Command]:
        figures, noun = (shape for shape in FIGURES if shape != "rail"), shapes.NOUNS[kind]
        return [Command(f"{shape.capitalize()} {noun}", partial(add, kind, shape)) for shape in figures]

    def offer() -> None:
        bins = Command("Slots along the bottom", partial(apply, launchers.with_bins))
        fill = partial(launchers.with_pegs, spacing=SPACING.usual)
        pegs = Command("Pegs wherever they fit", partial(apply, fill))
        under = FRect(row.right - 52, row.top - _TOOL_HEIGHT, 0, _TOOL_HEIGHT)
        popups.open(under, [bins, pegs, None, *ready_made("slots"), None, *ready_made("obstacles")])

    commands = [*tools(bench, stage), Command("More", offer, tip=_MORE, icon="more")]
    row = rect.move_to(height=_TOOL_HEIGHT)
    for first in range(0, len(commands), _TOOLS_IN_A_ROW):
        canvas.button_strip(row, *commands[first : first + _TOOLS_IN_A_ROW], style="tool")
        row = row.move(0, _TOOL_HEIGHT + 4)
    canvas.bar(FRect(rect.left - 10, row.top + 4, rect.width + 20, 1), theme.RULE)
    return row.top + 4


def draw_overlays(canvas: Canvas, rect: FRect, stage: StageView, *, is_3d: bool) -> None:
    switches = [
        Command(name.capitalize(), partial(stage.toggle, name), tip=tip, is_on=stage.overlays[name])
        for name, tip in _OVERLAYS.items()
    ]
    canvas.text("Show on the board" + ", in 3D" * is_3d, rect.left, rect.bottom - 84, 14, bold=True)
    for row in (0, 1):
        place = FRect(rect.left, rect.bottom - 66 + 34 * row, rect.width, 30)
        canvas.button_strip(place, *switches[2 * row :][:2])


def status(bench: Workbench, casual: Estimate | None, as_built: list[Problem]) -> tuple[str, theme.Color]:
    """The words below the board, and their colour."""
    tool = bench.toolbox.tool
    if bench.message and (bench.message.is_error or not bench.errors):
        return bench.message.text, theme.CORAL if bench.message.is_error else theme.MINT
    if errors := bench.errors:
        more = f" (and {len(errors) - 1} more)" * (len(errors) > 1)
        if bench.document.is_editable:
            return errors[0].sentence() + more, theme.CORAL
        return errors[0].describe(bench.document.file.label) + more, theme.CORAL
    if tool is not SELECT:
        return tool.how, theme.TEXT
    if bench.board and not bench.board.slots:
        return _FIRST_STEPS, theme.TEXT
    warnings = () if bench.preview else bench.document.file.warnings or (casual and casual.marks) or as_built
    if warnings:
        return warnings[0].sentence(), theme.GOLD
    return f"{SELECT.how} The wheel zooms, and a right-drag pans.", theme.MUTED
