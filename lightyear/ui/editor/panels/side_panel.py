"""The right panel: exact values for the tool or the selection, the table, marble, rules and build."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from pygame import FRect

from lightyear.board.changing import launchers, outcomes, shapes
from lightyear.board.changing.lengths import in_units
from lightyear.board.changing.paths import ModelPath, replaced
from lightyear.board.model import Board, SlotGroup, Units, can_roll
from lightyear.board.problems import Problem
from lightyear.ui import theme
from lightyear.ui.canvas import Canvas, Command
from lightyear.ui.editor.commands import selection_commands
from lightyear.ui.editor.fields import ONE_COPY, Fields, written
from lightyear.ui.editor.panels.column import Choose, Column, Page
from lightyear.ui.editor.tools import SELECT, ToolSize
from lightyear.ui.editor.workbench import Memo, Original, Workbench
from lightyear.ui.widgets.form import ROW, Form

_LAUNCHERS: dict[launchers.Kind, str] = {
    "slingshot": "The player chooses the direction, and how hard.",
    "ramp": "The marble rolls down from the top, and the player chooses the direction.",
    "drop line": "The player chooses where along the top to let the marble go, as in Plinko.",
    "plunger": "Up a lane and round an arch. The player chooses how hard.",
}
_NEW_OUTCOME = "An outcome is what a slot does: its prize, its colour, and whether the game goes on."


class SidePanel:
    def __init__(self, bench: Workbench, form: Form) -> None:
        self._bench, self._form = bench, form
        self._tab: Callable[[Board], None] = self._shape
        self.room = FRect()
        # The outcome that Rules shows in full, and its place for when its name changes.
        self.outcome, self._index = "", 0
        self._followed: object = ((), 0, SELECT)
        self._scrolled = self._spare = 0.0
        self._slots = len(bench.board.slots) if bench.board else 0
        self._selected = Memo(lambda board, items, copy: Fields(board).selection(items, copy))

    def scroll(self, steps: float) -> None:
        self._scrolled = max(0, min(self._scrolled - 2 * ROW * steps, self._spare))

    def _show(self, tab: Callable[[Board], None]) -> None:
        self._tab, self._scrolled = tab, 0.0

    def _follow(self, board: Board) -> None:
        """Turn to what has just been picked."""
        bench, tool = self._bench, self._bench.toolbox.tool
        if self._followed == (now := (bench.selection, bench.copy, tool)):
            return
        self._followed, is_new, self._slots = now, len(board.slots) > self._slots, len(board.slots)
        slot = next(iter(shapes.groups_in(board, bench.selection[-1:])), None)
        if isinstance(slot, SlotGroup):
            self.outcome = slot.outcome[bench.copy % len(slot.outcome)]
        keeps_rules = self._tab == self._rules and isinstance(slot, SlotGroup) and not is_new
        if tool is not SELECT:
            self._show(self._shape)
        elif bench.selection and not keeps_rules:
            tabs = {(shapes.TABLE,): self._table, (shapes.LAUNCHER,): self._marble}
            self._show(next((tab for items, tab in tabs.items() if items == bench.selection), self._shape))

    def draw(self, canvas: Canvas, rect: FRect, range_warnings: list[Problem]) -> None:
        bench, self.room, self._range_warnings = self._bench, rect, range_warnings
        # Many shapes' shared rows take too long to follow a drag.
        regroups = bench.preview and bench.preview.sources and not bench.mirrors
        board = bench.document.board if bench.is_unchecked or bench.selection[1:] or regroups else bench.board
        if board:
            self._follow(board)
        pages = self._shape, self._table, self._marble, self._rules, self._build
        named = zip(("Shape", "Table", "Marble", "Rules", "Build"), pages, strict=True)
        tabs = (Command(name, partial(self._show, tab), is_on=tab == self._tab) for name, tab in named)
        strip = FRect(rect.left + 8, rect.top + 8, rect.width - 16, 30)
        canvas.button_strip(strip, *tabs, style="plain", gap=1)
        canvas.bar(FRect(rect.left, rect.top + 46, rect.width, 1), theme.RULE)
        room = FRect(rect.left + 14, rect.top + 52, rect.width - 28, rect.height - 58)
        self._column = Column(canvas, self._form, bench, room, self._scrolled)
        if board and bench.document.is_editable:
            self._tab(board)
        self._spare = max(0, self._column.length - room.height)
        self.scroll(0)
        if self._spare:
            share = room.height / self._column.length
            thumb = FRect(rect.right - 8, room.top + self._scrolled * share, 5, room.height * share)
            canvas.panel(thumb, theme.DIM, radius=2)

    def _fields(self, page: Page, board: Board) -> None:
        self._column.fields(page, page(Fields(board)))

    def _tool(self, board: Board) -> None:
        column, toolbox = self._column, self._bench.toolbox

        def resize(size: ToolSize, text: str) -> None:
            with self._bench.attempt(size.label):
                toolbox.set_size(board, size, text)
                self._bench.message = None

        column.heading(f"{toolbox.tool.name} tool")
        for size in toolbox.tool.sizes:
            text = written(toolbox.size(board, size))
            column.row(f"{size.label}, {board.units}", text, partial(resize, size))
        if toolbox.has_kinds:
            kinds = zip(("A slot", "An obstacle"), shapes.KINDS, strict=True)
            choose = partial(setattr, toolbox, "kind")
            column.buttons(
                *(Command(label, partial(choose, kind), is_on=kind == toolbox.kind) for label, kind in kinds)
            )
        column.note(f"{toolbox.tool.how} Esc puts the tool away.")
        if toolbox.makes_slots:
            column.heading("Prize of the next slot")
            choose = partial(setattr, toolbox, "outcome")
            column.outcomes(board, [outcomes.usual_outcome(board, toolbox.outcome) or ""], choose)
            column.buttons(self._new_outcome(choose))

    def _shape(self, board: Board) -> None:
        bench, column = self._bench, self._column
        items = tuple(item for item in bench.selection if item not in (shapes.TABLE, shapes.LAUNCHER))
        if bench.toolbox.tool is not SELECT:
            self._tool(board)
            return
        if not items and bench.original:
            self._original(board, bench.original)
            return
        if not items:
            column.heading("Nothing is selected")
            column.note("Pick a tool on the left and draw, or click a shape to change it.")
            column.note(
                "Click the marble for the launcher, and the wall for the table. A right click has more."
            )
            self._launchers(board)
            return
        groups, commands = shapes.groups_in(board, items), selection_commands(bench)
        count = sum(group.count for group in groups)
        kind = str(items[0][0]) if len({item[0] for item in items}) == 1 else "shapes"
        noun = shapes.NOUNS.get(kind, "shape" if groups else kind)
        column.heading(f"{count:,} {kind}" if count > 1 else noun.capitalize())
        for row in commands.icon_rows if groups else ():
            column.buttons(*row, style="icon")
        column.buttons(commands.swap if groups else commands.delete)
        page = partial(Fields.selection, items=items, copy=bench.copy)
        fields = self._selected(board, items, bench.copy)
        if slots := [group for group in groups if isinstance(group, SlotGroup)]:
            column.heading("Prize")
            chosen = {name for group in slots for name in group.outcome}
            column.outcomes(board, chosen, partial(self._give, items))
            column.buttons(self._new_outcome(partial(setattr, self, "outcome"), items))
            column.fields(page, [field for field in fields if field.key == ONE_COPY])
        column.heading("Size and place")
        column.fields(page, [field for field in fields if field.key != ONE_COPY])

    def _original(self, board: Board, original: Original) -> None:
        column, imported = self._column, original.imported
        column.heading("As it was imported")
        column.note(imported.found, theme.TEXT)
        column.next(6)
        column.row("Real width", original.width, original.resize, hint="30 cm or 12 in")
        column.note("The drawing's lines are grey, or red where they were left out.")
        column.note("To turn a slot into an obstacle, or back, click it.")
        column.buttons(Command("Put the drawing away", partial(setattr, self._bench, "original", None)))
        if imported.skipped:
            column.heading("Left out")
        for sentence in imported.skipped:
            column.note(sentence, theme.CORAL)
        self._launchers(board)
        column.heading("Assumed")
        for sentence in imported.assumed:
            column.note(sentence)

    def _give(self, items: tuple[ModelPath, ...], name: str) -> None:
        self.outcome = name
        self._bench.change(lambda board: outcomes.with_outcome_on(board, items, name))

    def _new_outcome(self, choose: Choose, items: tuple[ModelPath, ...] = ()) -> Command:
        """The command that adds an outcome, chooses it, and gives it to the slots among `items`."""

        def add(board: Board) -> Board:
            board, name = outcomes.with_new_outcome(board)
            choose(name)
            return outcomes.with_outcome_on(board, items, name) if items else board

        return Command("New outcome", partial(self._bench.change, add), tip=_NEW_OUTCOME)

    def _table(self, board: Board) -> None:
        def convert(units: Units) -> None:
            self._bench.change(lambda board: in_units(board, units, self._bench.document.text))

        choices = {units: units for units in get_args(Units)}
        self._column.heading("Table")
        self._column.row("Units", board.units, convert, choices)  # type: ignore[arg-type]
        self._fields(Fields.table, board)
        self._column.note("Click the table's wall, or the target's line, to get its handles.")

    def _launchers(self, board: Board) -> None:
        def choose(kind: launchers.Kind) -> None:
            self._bench.mirrors &= kind != "plunger"  # one lane is enough
            self._bench.change(partial(launchers.with_launcher, kind=kind))

        chosen = board.launcher and launchers.kind_of(board.launcher)
        commands = [
            Command(kind.capitalize(), partial(choose, kind), tip=tip, is_on=kind == chosen)
            for kind, tip in _LAUNCHERS.items()
        ]
        self._column.heading("Kind of launcher")
        self._column.buttons(*commands[:2])
        self._column.buttons(*commands[2:])

    def _marble(self, board: Board) -> None:
        column, change = self._column, self._bench.change
        self._launchers(board)
        column.heading("Marble and launcher")
        self._fields(Fields.marble, board)
        if not can_roll(board):
            column.buttons(Command("Add a marble and a launcher", partial(change, launchers.with_marble)))
            column.note("This board has odds by area only.")
            return
        if board.launcher.to:
            remove = partial(replaced, path=(*shapes.LAUNCHER, "to"), value=None)
            column.buttons(Command("Remove the line", partial(change, remove)))
        else:
            column.buttons(Command("Add a line", partial(change, launchers.with_line)))
        column.note("With a line, the player chooses where on it the marble starts.")
        column.note(
            "Click the marble for its handles: round ones set the angles, square ones the speeds, and the "
            "small one draws out a line. Angles are clockwise from straight uphill."
        )

    def _build(self, board: Board) -> None:
        column = self._column
        column.heading("How far off the built board may be")
        if not can_roll(board) or board.physics == "flat":
            column.note("Only a board with a marble and 3D physics has a range as built.")
            return
        self._fields(Fields.uncertainty, board)
        column.note(
            "You can leave these empty. The defaults are our estimates for a careful amateur. Two builds in "
            "three are off by less than each amount, and 0 means exact."
        )
        for warning in self._range_warnings:
            column.heading("Advice")
            column.note(warning.sentence(), theme.GOLD)

    def _rules(self, board: Board) -> None:
        column, change = self._column, self._bench.change
        names = [outcome.name for outcome in board.outcomes]
        index = names.index(self.outcome) if self.outcome in names else min(self._index, len(names) - 1)
        self.outcome, self._index = names[index], index

        column.heading("Game")
        self._fields(Fields.rules, board)
        if board.rules.paytable:
            column.pay_lines(board)
        column.heading("Outcomes")
        choose, remove = partial(setattr, self, "outcome"), partial(outcomes.without_outcome, index=index)
        column.outcomes(board, [self.outcome], choose, has_miss=True)
        column.buttons(self._new_outcome(choose), Command("Remove", partial(change, remove)))
        column.heading(f"More about {self.outcome}")
        page, (worth,) = partial(Fields.outcome, index=index), Fields(board).worth(index)
        column.fields(page, [field for field in page(Fields(board)) if field.key != worth.key])
        if not board.rules.paytable:
            column.pay_lines(board)
